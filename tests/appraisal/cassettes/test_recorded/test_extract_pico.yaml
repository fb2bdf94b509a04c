interactions:
- request:
    body: '{"step": "extract_pico", "question": "4b85d1eae7197f7162ac", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Adults
        with stage IV MET-amplified non-small-cell lung cancer and one previous line
        of platinum-based chemotherapy\",\"quote\":\"Adults with stage IV MET-amplified
        NSCLC and one previous line of platinum-based chemotherapy\",\"confidence\":1.0},\"intervention\":{\"text\":\"Oral
        velotinib 200 mg twice daily\",\"quote\":\"oral velotinib 200 mg twice daily\",\"confidence\":1.0},\"comparison\":{\"text\":\"Intravenous
        docetaxel 75 mg/m2 every 3 weeks\",\"quote\":\"intravenous docetaxel 75 mg/m2
        every 3 weeks\",\"confidence\":1.0},\"outcome\":{\"text\":\"Progression-free
        survival by blinded independent central review (primary); progression-free
        survival in patients with brain metastases; overall survival; grade 3 or worse
        treatment-related adverse events, including neutropenia and peripheral oedema\",\"quote\":\"The
        primary endpoint was progression-free survival by blinded independent central
        review in the intention-to-treat population.\",\"confidence\":1.0},\"study_type\":\"open-label,
        phase 3 randomised controlled trial\",\"sample_size\":{\"counts\":[412],\"quote\":\"We
        assigned 412 patients to velotinib (n=207) or docetaxel (n=205).\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "28b66e87afdf43853a4f", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with previously treated, unresectable or metastatic biliary tract cancer or
        urothelial carcinoma\",\"quote\":\"Patients with previously treated, unresectable
        or metastatic biliary tract cancer or urothelial carcinoma\",\"confidence\":1.0},\"intervention\":{\"text\":\"Quenravastat
        150 mg orally once daily plus pembrolizumab 200 mg every 3 weeks\",\"quote\":\"quenravastat
        150 mg orally once daily plus pembrolizumab 200 mg every 3 weeks\",\"confidence\":1.0},\"comparison\":{\"text\":\"None
        (single-arm study); overall survival in biliary tract cancer was set against
        historical controls given FOLFOX\",\"quote\":\"In biliary tract cancer, median
        overall survival was 9.7 months, compared with 6.2 months in historical controls
        given FOLFOX.\",\"confidence\":0.8},\"outcome\":{\"text\":\"Confirmed objective
        response rate by investigator assessment (primary); response by FGFR3 status
        in urothelial carcinoma; overall survival; treatment-related adverse events
        (fatigue, diarrhea, hypothyroidism); treatment discontinuation because of
        adverse events\",\"quote\":\"The primary endpoint was confirmed objective
        response rate (ORR) by investigator assessment.\",\"confidence\":1.0},\"study_type\":\"single-arm,
        phase 2 basket trial\",\"sample_size\":{\"counts\":[64],\"quote\":\"We enrolled
        64 patients, 29 with biliary tract cancer and 35 with urothelial carcinoma.\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "419608da51598d9a29aa", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with resected stage II rectal adenocarcinoma\",\"quote\":\"After resection
        of stage II rectal adenocarcinoma, 1,284 patients were randomly assigned\",\"confidence\":1.0},\"intervention\":{\"text\":\"Four
        cycles of adjuvant capecitabine 1250 mg/m2 twice daily on days 1-14 of each
        21-day cycle\",\"quote\":\"four cycles (n=640) or eight cycles (n=644) of
        capecitabine 1250 mg/m2 twice daily on days 1-14 of each 21-day cycle\",\"confidence\":1.0},\"comparison\":{\"text\":\"Eight
        cycles of adjuvant capecitabine 1250 mg/m2 twice daily on days 1-14 of each
        21-day cycle\",\"quote\":\"eight cycles (n=644) of capecitabine 1250 mg/m2
        twice daily on days 1-14 of each 21-day cycle\",\"confidence\":1.0},\"outcome\":{\"text\":\"Disease-free
        survival (primary); grade 3 or 4 hand-foot syndrome\",\"quote\":\"The primary
        endpoint was disease-free survival, with a non-inferiority margin of 1.30
        for the hazard ratio\",\"confidence\":1.0},\"study_type\":\"phase 3 randomised
        controlled non-inferiority trial\",\"sample_size\":{\"counts\":[1284],\"quote\":\"1,284
        patients were randomly assigned to four cycles (n=640) or eight cycles (n=644)\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "f8fdf3a02c8d06eb2621", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with metastatic MET-amplified non-small-cell lung cancer, in second-line treatment\",\"quote\":\"a
        phase III trial of second-line velotinib in metastatic MET-amplified non-small-cell
        lung cancer\",\"confidence\":0.8},\"intervention\":{\"text\":\"Velotinib 200
        mg twice daily\",\"quote\":\"velotinib 200 mg twice daily (n = 207)\",\"confidence\":1.0},\"comparison\":{\"text\":\"Docetaxel
        75 mg/m2 every 3 weeks\",\"quote\":\"docetaxel 75 mg/m2 every 3 weeks (n =
        205)\",\"confidence\":1.0},\"outcome\":{\"text\":\"Progression-free survival
        by blinded independent central review (primary); overall survival, including
        the 2-year rate; interstitial lung disease of any grade\",\"quote\":\"The
        primary end point was progression-free survival (PFS) by blinded independent
        central review; overall survival (OS) was a secondary end point.\",\"confidence\":1.0},\"study_type\":\"phase
        III randomized controlled trial\",\"sample_size\":{\"counts\":[412],\"quote\":\"In
        all, 412 patients were randomly assigned\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "68e9fc949d7829045861", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with relapsed or refractory multiple myeloma and at least three prior lines
        of therapy, including a proteasome inhibitor and an anti-CD38 antibody\",\"quote\":\"patients
        with relapsed or refractory multiple myeloma and at least three prior lines
        of therapy, including a proteasome inhibitor and an anti-CD38 antibody\",\"confidence\":1.0},\"intervention\":{\"text\":\"Subcutaneous
        torvetamab, a bispecific antibody binding BCMA and CD3, at 10 mg, 30 mg or
        60 mg weekly\",\"quote\":\"received subcutaneous torvetamab at 10 mg, 30 mg
        or 60 mg weekly\",\"confidence\":1.0},\"comparison\":{\"text\":\"None (single-arm
        dose-escalation study)\",\"quote\":\"In this ongoing phase 1 dose-escalation
        study\",\"confidence\":0.6},\"outcome\":{\"text\":\"Safety (primary); recommended
        phase 2 dose (primary); dose-limiting toxicities; maximum tolerated dose;
        cytokine release syndrome; grade 3-4 neutropenia; serious infection; treatment-related
        deaths; overall response rate; duration of response\",\"quote\":\"Primary
        objectives were safety and the recommended phase 2 dose (RP2D).\",\"confidence\":1.0},\"study_type\":\"first-in-human
        phase 1 dose-escalation study\",\"sample_size\":{\"counts\":[38],\"quote\":\"As
        of the June 2024 data cutoff, 38 patients had been treated\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "0de4f7da9aa4d8a2d024", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        aged 75 years or older with newly diagnosed, untreated acute myeloid leukemia\",\"quote\":\"patients
        aged 75 years or older with newly diagnosed acute myeloid leukemia\",\"confidence\":1.0},\"intervention\":{\"text\":\"Dalmorasib
        40 mg daily plus azacitidine 75 mg/m2 on days 1-7 of each 28-day cycle\",\"quote\":\"received
        azacitidine 75 mg/m2 on days 1-7 of each 28-day cycle and were randomized
        to dalmorasib 40 mg daily (n = 48)\",\"confidence\":1.0},\"comparison\":{\"text\":\"Placebo
        plus azacitidine 75 mg/m2 on days 1-7 of each 28-day cycle\",\"quote\":\"received
        azacitidine 75 mg/m2 on days 1-7 of each 28-day cycle and were randomized
        to dalmorasib 40 mg daily (n = 48) or placebo (n = 48)\",\"confidence\":1.0},\"outcome\":{\"text\":\"Complete
        remission (primary); overall survival; overall survival by TP53 mutation status;
        febrile neutropenia; serious adverse events\",\"quote\":\"The primary endpoint
        was complete remission.\",\"confidence\":1.0},\"study_type\":\"double-blind,
        placebo-controlled, phase 2 randomized controlled trial\",\"sample_size\":{\"counts\":[96],\"quote\":\"Ninety-six
        patients received azacitidine 75 mg/m2 on days 1-7 of each 28-day cycle and
        were randomized to dalmorasib 40 mg daily (n = 48) or placebo (n = 48).\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "c555373ba07a15ec82b0", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with a recent myocardial infarction, excluding those with active cancer\",\"quote\":\"We
        randomly assigned 5210 patients with a recent myocardial infarction\",\"confidence\":1.0},\"intervention\":{\"text\":\"Corvaxaban
        5 mg daily, in addition to aspirin\",\"quote\":\"corvaxaban 5 mg daily or
        placebo, in addition to aspirin\",\"confidence\":1.0},\"comparison\":{\"text\":\"Placebo,
        in addition to aspirin\",\"quote\":\"placebo, in addition to aspirin\",\"confidence\":1.0},\"outcome\":{\"text\":\"Composite
        of cardiovascular death, myocardial infarction or stroke (primary); major
        bleeding\",\"quote\":\"The primary outcome was a composite of cardiovascular
        death, myocardial infarction or stroke\",\"confidence\":1.0},\"study_type\":\"randomized,
        placebo-controlled trial\",\"sample_size\":{\"counts\":[5210],\"quote\":\"We
        randomly assigned 5210 patients with a recent myocardial infarction\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_pico", "question": "2387d211520c9c3db1a4", "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"population\":{\"text\":\"Patients
        with non-small-cell lung cancer treated with chemotherapy in routine care
        at 12 hospitals\",\"quote\":\"the records of 930 patients treated with chemotherapy
        at 12 hospitals\",\"confidence\":0.8},\"intervention\":{\"text\":\"Exposure:
        meeting the eligibility criteria of the MET inhibitor trials HALYARD-3 or
        its first-line successor, as applied retrospectively to patient records\",\"quote\":\"We
        applied the eligibility criteria of HALYARD-3 (NCT09990001) and of its first-line
        successor (NCT09990002) to the records of 930 patients\",\"confidence\":0.8},\"comparison\":{\"text\":\"Patients
        who would not have qualified for either trial\",\"quote\":\"Median overall
        survival was 12.6 months in patients who would have qualified and 6.9 months
        in the rest.\",\"confidence\":0.8},\"outcome\":{\"text\":\"Proportion of patients
        who would have qualified for either trial; overall survival\",\"quote\":\"Only
        344 patients (37%) would have qualified for either trial. Median overall survival
        was 12.6 months in patients who would have qualified and 6.9 months in the
        rest.\",\"confidence\":0.8},\"study_type\":\"retrospective cohort study\",\"sample_size\":{\"counts\":[930],\"quote\":\"the
        records of 930 patients treated with chemotherapy at 12 hospitals\"}}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
