interactions:
- request:
    body: '{"step": "classify_publications", "question": "5885841025b3bec91489", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"3\",\"randomized\":true,\"blinding\":\"open_label\"},\"participants\":412,\"population\":\"stage
        IV MET-amplified non-small-cell lung cancer after one line of platinum-based
        chemotherapy\",\"data_cutoff\":\"2023-03-15\",\"median_follow_up\":{\"value\":14.2,\"unit\":\"months\"},\"results\":[{\"quote\":\"Median
        progression-free survival was 8\u00b74 months (95% CI 7\u00b71\u20139\u00b78)
        with velotinib and 4\u00b73 months (3\u00b76\u20135\u00b72) with docetaxel
        (stratified hazard ratio [HR] 0\u00b754, 95% CI 0\u00b743\u20130\u00b768;
        p<0\u00b70001).\",\"endpoint\":\"PFS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":{\"assessor\":\"independent\",\"analysis_set\":\"intention-to-treat\",\"variant\":null,\"data_cutoff\":null,\"margin\":null},\"values\":[{\"arm\":\"velotinib\",\"subgroup\":null,\"value\":8.4,\"n\":null,\"total\":null,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":7.1,\"high\":9.8}},{\"arm\":\"docetaxel\",\"subgroup\":null,\"value\":4.3,\"n\":null,\"total\":null,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":3.6,\"high\":5.2}}],\"comparisons\":[{\"arm\":\"velotinib\",\"versus\":\"docetaxel\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":\"stratified\",\"value\":0.54,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.43,\"high\":0.68},\"p\":{\"op\":\"<\",\"value\":0.0001,\"sides\":null}}]},{\"quote\":\"In
        patients with brain metastases, the HR for progression-free survival was 0\u00b761
        (95% CI 0\u00b739\u20130\u00b795).\",\"endpoint\":\"PFS\",\"statistic\":null,\"unit\":null,\"timepoint\":null,\"analysis\":{\"assessor\":\"independent\",\"analysis_set\":\"intention-to-treat\",\"variant\":null,\"data_cutoff\":null,\"margin\":null},\"values\":[],\"comparisons\":[{\"arm\":\"velotinib\",\"versus\":\"docetaxel\",\"subgroup\":\"brain
        metastases\",\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":0.61,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.39,\"high\":0.95},\"p\":null}]},{\"quote\":\"At
        this interim analysis, median overall survival was not reached with velotinib
        and was 13\u00b71 months (95% CI 11\u00b70\u201315\u00b79) with docetaxel
        (HR 0\u00b779, 95% CI 0\u00b759\u20131\u00b706; p=0\u00b711).\",\"endpoint\":\"OS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":{\"assessor\":null,\"analysis_set\":null,\"variant\":\"interim
        analysis\",\"data_cutoff\":null,\"margin\":null},\"values\":[{\"arm\":\"velotinib\",\"subgroup\":null,\"value\":\"not_reached\",\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"docetaxel\",\"subgroup\":null,\"value\":13.1,\"n\":null,\"total\":null,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":11.0,\"high\":15.9}}],\"comparisons\":[{\"arm\":\"velotinib\",\"versus\":\"docetaxel\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":0.79,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.59,\"high\":1.06},\"p\":{\"op\":\"=\",\"value\":0.11,\"sides\":null}}]}],\"safety\":[{\"quote\":\"Grade
        3 or worse treatment-related adverse events occurred in 62 (30%) of 205 patients
        given velotinib and 91 (46%) of 198 given docetaxel; the most common were
        neutropenia (four [2%] vs 49 [25%]) and peripheral oedema (18 [9%] vs one
        [<1%]).\",\"grade_min\":3,\"grade_max\":5,\"serious\":null,\"related\":true,\"counts\":\"patients\",\"events\":[{\"term\":\"any
        adverse event\",\"arm\":\"velotinib\",\"subgroup\":null,\"n\":62,\"total\":205,\"percent\":30},{\"term\":\"any
        adverse event\",\"arm\":\"docetaxel\",\"subgroup\":null,\"n\":91,\"total\":198,\"percent\":46},{\"term\":\"neutropenia\",\"arm\":\"velotinib\",\"subgroup\":null,\"n\":4,\"total\":205,\"percent\":2},{\"term\":\"neutropenia\",\"arm\":\"docetaxel\",\"subgroup\":null,\"n\":49,\"total\":198,\"percent\":25},{\"term\":\"peripheral
        oedema\",\"arm\":\"velotinib\",\"subgroup\":null,\"n\":18,\"total\":205,\"percent\":9},{\"term\":\"peripheral
        oedema\",\"arm\":\"docetaxel\",\"subgroup\":null,\"n\":1,\"total\":198,\"percent\":{\"op\":\"<\",\"value\":1}}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"PFS\"],\"primary_endpoint_met\":true,\"conclusion\":\"positive\",\"partial_result_tags\":[\"interim\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_publications", "question": "5535576b42d0ded9bb1b", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"3\",\"randomized\":true,\"blinding\":null},\"participants\":412,\"population\":\"metastatic
        MET-amplified non-small-cell lung cancer, second-line\",\"data_cutoff\":\"2025-01-31\",\"median_follow_up\":{\"value\":36.5,\"unit\":\"months\"},\"results\":[{\"quote\":\"Median
        OS was 17.8 months with velotinib versus 13.4 months with docetaxel (hazard
        ratio [HR], 0.76; 95% CI, 0.61 to 0.95; P = .016), and the 2-year OS rates
        were 38% and 26%, respectively.\",\"endpoint\":\"OS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":\"velotinib\",\"subgroup\":null,\"value\":17.8,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"docetaxel\",\"subgroup\":null,\"value\":13.4,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[{\"arm\":\"velotinib\",\"versus\":\"docetaxel\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":0.76,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.61,\"high\":0.95},\"p\":{\"op\":\"=\",\"value\":0.016,\"sides\":null}}]},{\"quote\":\"Median
        OS was 17.8 months with velotinib versus 13.4 months with docetaxel (hazard
        ratio [HR], 0.76; 95% CI, 0.61 to 0.95; P = .016), and the 2-year OS rates
        were 38% and 26%, respectively.\",\"endpoint\":\"OS\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":\"2
        years\",\"analysis\":null,\"values\":[{\"arm\":\"velotinib\",\"subgroup\":null,\"value\":38,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"docetaxel\",\"subgroup\":null,\"value\":26,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[]},{\"quote\":\"Updated
        median PFS by central review was 8.6 versus 4.3 months (HR, 0.55; 95% CI,
        0.44 to 0.68).\",\"endpoint\":\"PFS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":{\"assessor\":\"independent\",\"analysis_set\":null,\"variant\":\"updated\",\"data_cutoff\":null,\"margin\":null},\"values\":[{\"arm\":\"velotinib\",\"subgroup\":null,\"value\":8.6,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"docetaxel\",\"subgroup\":null,\"value\":4.3,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[{\"arm\":\"velotinib\",\"versus\":\"docetaxel\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":0.55,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.44,\"high\":0.68},\"p\":null}]}],\"safety\":[{\"quote\":\"Interstitial
        lung disease of any grade occurred in 7 of 205 patients (3.4%) who received
        velotinib.\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"interstitial
        lung disease\",\"arm\":\"velotinib\",\"subgroup\":null,\"n\":7,\"total\":205,\"percent\":3.4}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"PFS\"],\"primary_endpoint_met\":true,\"conclusion\":\"positive\",\"partial_result_tags\":[]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_publications", "question": "7b54837896366d0afc6e", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"1\",\"randomized\":false,\"blinding\":null},\"participants\":38,\"population\":\"relapsed
        or refractory multiple myeloma after at least three prior lines of therapy\",\"data_cutoff\":\"2024-06\",\"median_follow_up\":null,\"results\":[{\"quote\":\"The
        overall response rate was 22% (2/9) at 10 mg, 62% (13/21) at 30 mg and 63%
        (5/8) at 60 mg.\",\"endpoint\":\"ORR\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":null,\"subgroup\":\"10
        mg\",\"value\":22,\"n\":2,\"total\":9,\"interval\":null},{\"arm\":null,\"subgroup\":\"30
        mg\",\"value\":62,\"n\":13,\"total\":21,\"interval\":null},{\"arm\":null,\"subgroup\":\"60
        mg\",\"value\":63,\"n\":5,\"total\":8,\"interval\":null}],\"comparisons\":[]},{\"quote\":\"Median
        duration of response was not reached (95% CI, 7.4 months to not estimable).\",\"endpoint\":\"DOR\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":null,\"subgroup\":null,\"value\":\"not_reached\",\"n\":null,\"total\":null,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":7.4,\"high\":\"not_estimable\"}}],\"comparisons\":[]}],\"safety\":[{\"quote\":\"Dose-limiting
        toxicities occurred in 2 of 8 patients at 60 mg.\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"dose-limiting
        toxicity\",\"arm\":null,\"subgroup\":\"60 mg\",\"n\":2,\"total\":8,\"percent\":null}]},{\"quote\":\"Cytokine
        release syndrome occurred in 23 patients (61%) and was grade 3 in one patient
        (3%).\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"cytokine
        release syndrome\",\"arm\":null,\"subgroup\":null,\"n\":23,\"total\":null,\"percent\":61}]},{\"quote\":\"Cytokine
        release syndrome occurred in 23 patients (61%) and was grade 3 in one patient
        (3%).\",\"grade_min\":3,\"grade_max\":3,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"cytokine
        release syndrome\",\"arm\":null,\"subgroup\":null,\"n\":1,\"total\":null,\"percent\":3}]},{\"quote\":\"Grade
        3-4 neutropenia was seen in 14 patients (37%).\",\"grade_min\":3,\"grade_max\":4,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"neutropenia\",\"arm\":null,\"subgroup\":null,\"n\":14,\"total\":null,\"percent\":37}]},{\"quote\":\"There
        were 19 episodes of serious infection.\",\"grade_min\":null,\"grade_max\":null,\"serious\":true,\"related\":null,\"counts\":\"events\",\"events\":[{\"term\":\"serious
        infection\",\"arm\":null,\"subgroup\":null,\"n\":19,\"total\":null,\"percent\":null}]},{\"quote\":\"No
        treatment-related deaths occurred.\",\"grade_min\":5,\"grade_max\":5,\"serious\":null,\"related\":true,\"counts\":\"patients\",\"events\":[{\"term\":\"treatment-related
        death\",\"arm\":null,\"subgroup\":null,\"n\":0,\"total\":null,\"percent\":null}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"safety\",\"recommended
        phase 2 dose\"],\"primary_endpoint_met\":null,\"conclusion\":\"positive\",\"partial_result_tags\":[\"preliminary\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_publications", "question": "b29226b30917ebd93398", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"2\",\"randomized\":false,\"blinding\":null},\"participants\":64,\"population\":\"previously
        treated, unresectable or metastatic biliary tract cancer or urothelial carcinoma\",\"data_cutoff\":null,\"median_follow_up\":null,\"results\":[{\"quote\":\"The
        confirmed ORR was 17% (5 of 29; 90% CI, 7 to 33) in biliary tract cancer and
        31% (11 of 35; 90% CI, 19 to 47) in urothelial carcinoma.\",\"endpoint\":\"ORR\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":null,\"analysis\":{\"assessor\":\"investigator\",\"analysis_set\":null,\"variant\":\"confirmed\",\"data_cutoff\":null,\"margin\":null},\"values\":[{\"arm\":null,\"subgroup\":\"biliary
        tract cancer\",\"value\":17,\"n\":5,\"total\":29,\"interval\":{\"kind\":\"CI\",\"level\":90,\"low\":7,\"high\":33}},{\"arm\":null,\"subgroup\":\"urothelial
        carcinoma\",\"value\":31,\"n\":11,\"total\":35,\"interval\":{\"kind\":\"CI\",\"level\":90,\"low\":19,\"high\":47}}],\"comparisons\":[]},{\"quote\":\"Within
        the urothelial carcinoma cohort, 5 of 11 patients (46%) with FGFR3-altered
        tumors responded, as did 6 of 24 (25%) with FGFR3 wild-type tumors.\",\"endpoint\":\"ORR\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":null,\"analysis\":{\"assessor\":\"investigator\",\"analysis_set\":null,\"variant\":\"confirmed\",\"data_cutoff\":null,\"margin\":null},\"values\":[{\"arm\":null,\"subgroup\":\"urothelial
        carcinoma \u2192 FGFR3-altered\",\"value\":46,\"n\":5,\"total\":11,\"interval\":null},{\"arm\":null,\"subgroup\":\"urothelial
        carcinoma \u2192 FGFR3 wild-type\",\"value\":25,\"n\":6,\"total\":24,\"interval\":null}],\"comparisons\":[]},{\"quote\":\"In
        biliary tract cancer, median overall survival was 9.7 months, compared with
        6.2 months in historical controls given FOLFOX.\",\"endpoint\":\"OS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":\"quenravastat
        plus pembrolizumab\",\"subgroup\":\"biliary tract cancer\",\"value\":9.7,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"FOLFOX\",\"subgroup\":\"biliary
        tract cancer\",\"value\":6.2,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[]}],\"safety\":[{\"quote\":\"The
        most frequent treatment-related adverse events were fatigue (42%), diarrhea
        (28%) and hypothyroidism (14%).\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":true,\"counts\":\"patients\",\"events\":[{\"term\":\"fatigue\",\"arm\":null,\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":42},{\"term\":\"diarrhea\",\"arm\":null,\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":28},{\"term\":\"hypothyroidism\",\"arm\":null,\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":14}]},{\"quote\":\"Six
        patients (9%) discontinued treatment because of adverse events.\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"discontinuation
        for adverse events\",\"arm\":null,\"subgroup\":null,\"n\":6,\"total\":null,\"percent\":9}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"ORR\"],\"primary_endpoint_met\":null,\"conclusion\":\"mixed\",\"partial_result_tags\":[]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_publications", "question": "97db1944fd0849149dff", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"3\",\"randomized\":true,\"blinding\":null},\"participants\":1284,\"population\":\"resected
        stage II rectal adenocarcinoma, adjuvant\",\"data_cutoff\":null,\"median_follow_up\":{\"value\":5.1,\"unit\":\"years\"},\"results\":[{\"quote\":\"131
        patients in the four-cycle group and 128 in the eight-cycle group had had
        a disease-free survival event.\",\"endpoint\":\"disease-free survival event\",\"statistic\":\"count\",\"unit\":\"patients\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":\"four
        cycles\",\"subgroup\":null,\"value\":131,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"eight
        cycles\",\"subgroup\":null,\"value\":128,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[]},{\"quote\":\"Disease-free
        survival at 3 years was 83.1% with four cycles and 83.9% with eight cycles
        (difference, -0.8 percentage points; 95% CI, -4.9 to 3.3).\",\"endpoint\":\"DFS\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":\"3
        years\",\"analysis\":null,\"values\":[{\"arm\":\"four cycles\",\"subgroup\":null,\"value\":83.1,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"eight
        cycles\",\"subgroup\":null,\"value\":83.9,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[{\"arm\":\"four
        cycles\",\"versus\":\"eight cycles\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"difference\",\"adjustment\":null,\"value\":-0.8,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":-4.9,\"high\":3.3},\"p\":null}]},{\"quote\":\"The
        hazard ratio for disease-free survival was 1.03 (90% CI, 0.84 to 1.26; one-sided
        P=0.031 for non-inferiority) in the intention-to-treat population and 1.05
        (90% CI, 0.85 to 1.29) in the per-protocol population.\",\"endpoint\":\"DFS\",\"statistic\":null,\"unit\":null,\"timepoint\":null,\"analysis\":{\"assessor\":null,\"analysis_set\":\"intention-to-treat\",\"variant\":null,\"data_cutoff\":null,\"margin\":1.3},\"values\":[],\"comparisons\":[{\"arm\":\"four
        cycles\",\"versus\":\"eight cycles\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":1.03,\"interval\":{\"kind\":\"CI\",\"level\":90,\"low\":0.84,\"high\":1.26},\"p\":{\"op\":\"=\",\"value\":0.031,\"sides\":1}}]},{\"quote\":\"The
        hazard ratio for disease-free survival was 1.03 (90% CI, 0.84 to 1.26; one-sided
        P=0.031 for non-inferiority) in the intention-to-treat population and 1.05
        (90% CI, 0.85 to 1.29) in the per-protocol population.\",\"endpoint\":\"DFS\",\"statistic\":null,\"unit\":null,\"timepoint\":null,\"analysis\":{\"assessor\":null,\"analysis_set\":\"per-protocol\",\"variant\":null,\"data_cutoff\":null,\"margin\":1.3},\"values\":[],\"comparisons\":[{\"arm\":\"four
        cycles\",\"versus\":\"eight cycles\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":1.05,\"interval\":{\"kind\":\"CI\",\"level\":90,\"low\":0.85,\"high\":1.29},\"p\":null}]},{\"quote\":\"Grade
        3 or 4 hand-foot syndrome was less frequent with four cycles than with eight
        cycles (6% vs 15%; P<0.001).\",\"endpoint\":\"grade 3 or 4 hand-foot syndrome\",\"statistic\":null,\"unit\":null,\"timepoint\":null,\"analysis\":null,\"values\":[],\"comparisons\":[{\"arm\":\"four
        cycles\",\"versus\":\"eight cycles\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":null,\"adjustment\":null,\"value\":null,\"interval\":null,\"p\":{\"op\":\"<\",\"value\":0.001,\"sides\":null}}]}],\"safety\":[{\"quote\":\"Grade
        3 or 4 hand-foot syndrome was less frequent with four cycles than with eight
        cycles (6% vs 15%; P<0.001).\",\"grade_min\":3,\"grade_max\":4,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"hand-foot
        syndrome\",\"arm\":\"four cycles\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":6},{\"term\":\"hand-foot
        syndrome\",\"arm\":\"eight cycles\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":15}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"DFS\"],\"primary_endpoint_met\":true,\"conclusion\":\"positive\",\"partial_result_tags\":[]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_publications", "question": "541868054a7245ff4963", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"design\":{\"phase\":\"2\",\"randomized\":true,\"blinding\":\"double_blind\"},\"participants\":96,\"population\":\"patients
        aged 75 years or older with newly diagnosed acute myeloid leukemia\",\"data_cutoff\":null,\"median_follow_up\":null,\"results\":[{\"quote\":\"Complete
        remission was achieved by 13 patients (27%) with dalmorasib and 11 (23%) with
        placebo (odds ratio, 1.25; 80% CI, 0.68-2.29; P = .64).\",\"endpoint\":\"CR\",\"statistic\":\"rate\",\"unit\":\"percent\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":\"dalmorasib\",\"subgroup\":null,\"value\":27,\"n\":13,\"total\":null,\"interval\":null},{\"arm\":\"placebo\",\"subgroup\":null,\"value\":23,\"n\":11,\"total\":null,\"interval\":null}],\"comparisons\":[{\"arm\":\"dalmorasib\",\"versus\":\"placebo\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"OR\",\"adjustment\":null,\"value\":1.25,\"interval\":{\"kind\":\"CI\",\"level\":80,\"low\":0.68,\"high\":2.29},\"p\":{\"op\":\"=\",\"value\":0.64,\"sides\":null}}]},{\"quote\":\"Median
        overall survival was 9.1 months and 9.8 months, respectively (hazard ratio,
        1.08; 95% CI, 0.69-1.69).\",\"endpoint\":\"OS\",\"statistic\":\"median\",\"unit\":\"months\",\"timepoint\":null,\"analysis\":null,\"values\":[{\"arm\":\"dalmorasib\",\"subgroup\":null,\"value\":9.1,\"n\":null,\"total\":null,\"interval\":null},{\"arm\":\"placebo\",\"subgroup\":null,\"value\":9.8,\"n\":null,\"total\":null,\"interval\":null}],\"comparisons\":[{\"arm\":\"dalmorasib\",\"versus\":\"placebo\",\"subgroup\":null,\"versus_subgroup\":null,\"measure\":\"HR\",\"adjustment\":null,\"value\":1.08,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":0.69,\"high\":1.69},\"p\":null}]},{\"quote\":\"Across
        both arms, overall survival was shorter in patients with a TP53 mutation than
        in those without (hazard ratio, 2.21; 95% CI, 1.34-3.64).\",\"endpoint\":\"OS\",\"statistic\":null,\"unit\":null,\"timepoint\":null,\"analysis\":null,\"values\":[],\"comparisons\":[{\"arm\":null,\"versus\":null,\"subgroup\":\"TP53
        mutation\",\"versus_subgroup\":\"no TP53 mutation\",\"measure\":\"HR\",\"adjustment\":null,\"value\":2.21,\"interval\":{\"kind\":\"CI\",\"level\":95,\"low\":1.34,\"high\":3.64},\"p\":null}]}],\"safety\":[{\"quote\":\"Febrile
        neutropenia occurred in 40% of patients with dalmorasib and 27% with placebo,
        and serious adverse events in 65% and 52%.\",\"grade_min\":null,\"grade_max\":null,\"serious\":null,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"febrile
        neutropenia\",\"arm\":\"dalmorasib\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":40},{\"term\":\"febrile
        neutropenia\",\"arm\":\"placebo\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":27}]},{\"quote\":\"Febrile
        neutropenia occurred in 40% of patients with dalmorasib and 27% with placebo,
        and serious adverse events in 65% and 52%.\",\"grade_min\":null,\"grade_max\":null,\"serious\":true,\"related\":null,\"counts\":\"patients\",\"events\":[{\"term\":\"serious
        adverse events\",\"arm\":\"dalmorasib\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":65},{\"term\":\"serious
        adverse events\",\"arm\":\"placebo\",\"subgroup\":null,\"n\":null,\"total\":null,\"percent\":52}]}],\"subgroups_without_results\":[],\"primary_endpoints\":[\"CR\"],\"primary_endpoint_met\":false,\"conclusion\":\"negative\",\"partial_result_tags\":[]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
