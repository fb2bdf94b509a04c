interactions:
- request:
    body: '{"step": "analyze_counterfactuals", "question": "26e13e2b262ff6e6f371",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"In
        adults with stage IV MET-amplified non-small-cell lung cancer previously treated
        with platinum chemotherapy, velotinib prolongs median progression-free survival
        compared with docetaxel (8\u00b74 vs 4\u00b73 months; HR 0\u00b754).\",\"quote\":\"Median
        progression-free survival was 8\u00b74 months (95% CI 7\u00b71\u20139\u00b78)
        with velotinib and 4\u00b73 months (3\u00b76\u20135\u00b72) with docetaxel
        (stratified hazard ratio [HR] 0\u00b754, 95% CI 0\u00b743\u20130\u00b768;
        p<0\u00b70001).\",\"topic_keywords\":[\"velotinib\",\"MET inhibitor\"],\"questions\":[{\"question\":\"With
        longer follow-up, does velotinib fail to improve overall survival or quality
        of life over docetaxel in previously treated MET-amplified non-small-cell
        lung cancer?\",\"reasoning\":\"The interim overall survival difference was
        not significant (HR 0\u00b779, 95% CI 0\u00b759\u20131\u00b706). Delayed progression
        may not mean a longer or better life.\",\"search_keywords\":[\"overall survival\",\"final
        analysis\",\"quality of life\",\"docetaxel\",\"MET-amplified\",\"lung cancer\"],\"priority\":\"HIGH\"},{\"question\":\"Do
        other trials of velotinib or other MET inhibitors in MET-amplified non-small-cell
        lung cancer show a smaller or no progression-free survival benefit, particularly
        with low-level amplification or after immunotherapy?\",\"reasoning\":\"The
        claim rests on one open-label trial whose abstract gives neither the amplification
        threshold nor previous immunotherapy use.\",\"search_keywords\":[\"MET amplification\",\"progression-free
        survival\",\"gene copy number\",\"prior immunotherapy\",\"randomized\",\"lung
        cancer\"],\"priority\":\"HIGH\"},{\"question\":\"Are outcomes with velotinib
        worse in routine-care patients with MET-amplified non-small-cell lung cancer,
        such as those who are older, frail or ineligible for trials?\",\"reasoning\":\"Trial
        participants are selected, so their results may overstate what most patients
        can expect.\",\"search_keywords\":[\"real-world\",\"routine care\",\"eligibility
        criteria\",\"performance status\",\"elderly\",\"lung cancer\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"In
        previously treated MET-amplified non-small-cell lung cancer, velotinib causes
        fewer grade 3 or worse treatment-related adverse events than docetaxel (30%
        vs 46%).\",\"quote\":\"Grade 3 or worse treatment-related adverse events occurred
        in 62 (30%) of 205 patients given velotinib and 91 (46%) of 198 given docetaxel\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Does longer follow-up or post-marketing
        surveillance of velotinib reveal serious harms such as interstitial lung disease,
        hepatotoxicity or treatment-related death?\",\"reasoning\":\"A median follow-up
        of 14\u00b72 months and 205 treated patients can miss rare or late harms of
        a continuously dosed drug.\",\"search_keywords\":[\"interstitial lung disease\",\"pneumonitis\",\"hepatotoxicity\",\"treatment-related
        death\",\"pharmacovigilance\",\"long-term safety\"],\"priority\":\"HIGH\"},{\"question\":\"Is
        velotinib no better tolerated than docetaxel in lung cancer when judged by
        all-cause adverse events, discontinuation and patient-reported symptoms?\",\"reasoning\":\"Attribution
        of events was unblinded, and the difference is largely neutropenia, which
        can be asymptomatic, whereas severe oedema was more frequent with velotinib.\",\"search_keywords\":[\"peripheral
        oedema\",\"peripheral edema\",\"discontinuation\",\"patient-reported outcomes\",\"serious
        adverse events\",\"docetaxel\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Velotinib
        prolongs progression-free survival compared with docetaxel in patients with
        previously treated MET-amplified non-small-cell lung cancer and brain metastases
        (HR 0\u00b761).\",\"quote\":\"In patients with brain metastases, the HR for
        progression-free survival was 0\u00b761 (95% CI 0\u00b739\u20130\u00b795).\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Does velotinib have limited intracranial
        activity in MET-amplified non-small-cell lung cancer with brain metastases,
        especially untreated or symptomatic ones?\",\"reasoning\":\"This is a subgroup
        result with a wide interval, and it may reflect control of disease outside
        the brain only.\",\"search_keywords\":[\"brain metastases\",\"intracranial
        response\",\"CNS progression\",\"MET-amplified\",\"lung cancer\"],\"priority\":\"MEDIUM\"}]}],\"overall_assessment\":\"A
        randomised trial of 412 patients with blinded central review and intention-to-treat
        analysis gives good support to a large progression-free survival benefit.
        The chief weakness is that this is a surrogate endpoint: overall survival
        is immature and not significantly different, and no quality-of-life result
        is given. The safety advantage rests on unblinded attribution and largely
        on neutropenia, and the brain metastasis finding is an imprecise subgroup
        result.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "a701141013d1e46eb198",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Second-line
        velotinib improves median overall survival compared with docetaxel in metastatic
        MET-amplified non-small-cell lung cancer (17.8 vs 13.4 months; HR 0.76).\",\"quote\":\"Median
        OS was 17.8 months with velotinib versus 13.4 months with docetaxel (hazard
        ratio [HR], 0.76; 95% CI, 0.61 to 0.95; P = .016)\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Have other randomized trials or
        analyses of velotinib or other MET inhibitors found no overall survival benefit
        over chemotherapy in MET-amplified non-small-cell lung cancer?\",\"reasoning\":\"Survival
        was a secondary end point of a single trial, with an upper confidence limit
        of 0.95 and no stated control for multiplicity.\",\"search_keywords\":[\"overall
        survival\",\"MET-amplified\",\"lung cancer\",\"docetaxel\",\"randomized\",\"meta-analysis\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        the survival advantage of second-line velotinib over docetaxel in MET-amplified
        lung cancer shrink when control patients have access to MET inhibitors and
        other effective later treatment?\",\"reasoning\":\"Crossover and post-progression
        therapy are not reported; poor access in the control arm could inflate the
        benefit relative to current practice.\",\"search_keywords\":[\"crossover\",\"subsequent
        therapy\",\"treatment sequencing\",\"overall survival\",\"HALYARD-3\",\"lung
        cancer\"],\"priority\":\"MEDIUM\"},{\"question\":\"Is survival with velotinib
        shorter in routine-care patients with MET-amplified non-small-cell lung cancer
        who would not meet trial eligibility criteria?\",\"reasoning\":\"Older and
        frailer patients may gain less than a selected trial population.\",\"search_keywords\":[\"real-world\",\"routine
        care\",\"eligibility criteria\",\"overall survival\",\"performance status\",\"lung
        cancer\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Second-line velotinib prolongs
        median progression-free survival compared with docetaxel in metastatic MET-amplified
        non-small-cell lung cancer (8.6 vs 4.3 months; HR 0.55).\",\"quote\":\"Updated
        median PFS by central review was 8.6 versus 4.3 months (HR, 0.55; 95% CI,
        0.44 to 0.68).\",\"topic_keywords\":[\"velotinib\",\"MET inhibitor\"],\"questions\":[{\"question\":\"Is
        the progression-free survival benefit of velotinib absent in non-small-cell
        lung cancer with low-level MET amplification or co-occurring driver mutations?\",\"reasoning\":\"The
        abstract does not define amplification, and the average effect could be driven
        by a highly amplified subset.\",\"search_keywords\":[\"MET amplification\",\"gene
        copy number\",\"co-mutations\",\"primary resistance\",\"progression-free survival\",\"lung
        cancer\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Interstitial lung disease
        of any grade occurs in 3.4% of patients given second-line velotinib for metastatic
        MET-amplified non-small-cell lung cancer.\",\"quote\":\"Interstitial lung
        disease of any grade occurred in 7 of 205 patients (3.4%) who received velotinib.\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Is interstitial lung disease with
        velotinib more frequent or more often fatal in wider use, particularly after
        immunotherapy or thoracic radiotherapy?\",\"reasoning\":\"The estimate rests
        on seven events, without severity or a control rate. More serious lung toxicity
        would reduce the net benefit.\",\"search_keywords\":[\"interstitial lung disease\",\"pneumonitis\",\"fatal\",\"pharmacovigilance\",\"prior
        immunotherapy\",\"thoracic radiotherapy\"],\"priority\":\"MEDIUM\"}]}],\"overall_assessment\":\"Mature
        follow-up of a randomized trial of 412 patients supports longer survival with
        velotinib, consistent with a large, centrally reviewed progression-free survival
        benefit. The chief weakness is that overall survival was a secondary end point
        of one trial, with a confidence interval close to no effect and no account
        of multiplicity, crossover or later therapy. Safety reporting is limited to
        one adverse event, without severity or a comparator rate.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "8a8f775faa67d8f01f9d",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Weekly
        subcutaneous torvetamab has manageable toxicity in heavily pretreated relapsed
        or refractory multiple myeloma, with cytokine release syndrome in 61% (grade
        3 in 3%) and no treatment-related deaths.\",\"quote\":\"Torvetamab had manageable
        toxicity and early activity.\",\"topic_keywords\":[\"torvetamab\",\"BCMA bispecific
        antibody\",\"BCMAxCD3\"],\"questions\":[{\"question\":\"Do larger cohorts
        or longer follow-up show high rates of severe or fatal infection with torvetamab
        or other BCMA bispecific antibodies in multiple myeloma?\",\"reasoning\":\"There
        were already 19 episodes of serious infection among 38 patients, and infection
        risk may accumulate with continued dosing.\",\"search_keywords\":[\"multiple
        myeloma\",\"serious infection\",\"hypogammaglobulinemia\",\"neutropenia\",\"non-relapse
        mortality\",\"long-term follow-up\"],\"priority\":\"HIGH\"},{\"question\":\"Are
        severe cytokine release syndrome and neurotoxicity more frequent with torvetamab
        or similar antibodies in broader myeloma populations, including frail patients?\",\"reasoning\":\"A
        small, selected cohort cannot exclude uncommon severe events, and neurotoxicity
        is not reported.\",\"search_keywords\":[\"cytokine release syndrome\",\"neurotoxicity\",\"ICANS\",\"frailty\",\"real-world\",\"multiple
        myeloma\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Torvetamab is active in
        relapsed or refractory multiple myeloma after at least three prior lines of
        therapy, with overall response rates of 62% at 30 mg and 63% at 60 mg weekly.\",\"quote\":\"The
        overall response rate was 22% (2/9) at 10 mg, 62% (13/21) at 30 mg and 63%
        (5/8) at 60 mg.\",\"topic_keywords\":[\"torvetamab\",\"BCMA bispecific antibody\",\"BCMAxCD3\"],\"questions\":[{\"question\":\"Do
        expansion cohorts or controlled trials of torvetamab in relapsed or refractory
        multiple myeloma show lower response rates, short-lived responses or no survival
        advantage?\",\"reasoning\":\"Response rates from small, uncontrolled cohorts
        often fall on replication, and the duration of response is immature.\",\"search_keywords\":[\"multiple
        myeloma\",\"overall response rate\",\"duration of response\",\"progression-free
        survival\",\"phase 2\",\"randomized\"],\"priority\":\"HIGH\"},{\"question\":\"Is
        response to torvetamab or other BCMA bispecific antibodies poorer after earlier
        BCMA-directed therapy or in extramedullary or high-risk myeloma?\",\"reasoning\":\"These
        features are not described, and a favourable case mix could inflate apparent
        activity.\",\"search_keywords\":[\"prior BCMA therapy\",\"extramedullary disease\",\"high-risk
        cytogenetics\",\"antigen escape\",\"multiple myeloma\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Subcutaneous
        torvetamab 30 mg weekly is the recommended phase 2 dose for relapsed or refractory
        multiple myeloma.\",\"quote\":\"The maximum tolerated dose was not reached,
        and 30 mg weekly was chosen as the RP2D.\",\"topic_keywords\":[\"torvetamab\",\"BCMA
        bispecific antibody\"],\"questions\":[{\"question\":\"Does a different dose
        or less frequent schedule of torvetamab give a better balance of response
        and toxicity than 30 mg weekly in multiple myeloma?\",\"reasoning\":\"The
        dose was chosen from small escalation cohorts, too imprecise to establish
        a plateau in response.\",\"search_keywords\":[\"dose optimization\",\"exposure-response\",\"dosing
        frequency\",\"pharmacokinetics\",\"multiple myeloma\"],\"priority\":\"MEDIUM\"}]}],\"overall_assessment\":\"These
        preliminary results support a signal of activity but cannot establish benefit
        or safety. The chief weakness is that only 38 patients were treated, without
        a control group or a stated length of follow-up. The description of toxicity
        as manageable is uncertain given 19 episodes of serious infection, with no
        count of patients affected, and grade 3-4 neutropenia in 37%.\",\"confidence_level\":\"LOW\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "28f76cce83d0e2129274",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"After
        resection of stage II rectal adenocarcinoma, four cycles of adjuvant capecitabine
        are non-inferior to eight for disease-free survival (hazard ratio 1.03; 90%
        CI, 0.84 to 1.26).\",\"quote\":\"Four cycles of capecitabine were non-inferior
        to eight\",\"topic_keywords\":[\"capecitabine\",\"adjuvant chemotherapy\",\"fluoropyrimidine\"],\"questions\":[{\"question\":\"Do
        other trials or pooled analyses show worse disease-free or overall survival
        with three months than with six months of adjuvant fluoropyrimidine therapy
        in stage II rectal or colorectal cancer?\",\"reasoning\":\"The margin of 1.30
        is generous, the per-protocol 90% limit of 1.29 barely meets it, and overall
        survival is not reported.\",\"search_keywords\":[\"rectal cancer\",\"stage
        II\",\"treatment duration\",\"3 months\",\"disease-free survival\",\"overall
        survival\",\"non-inferiority\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        adjuvant capecitabine improve survival at all over observation in resected
        stage II rectal cancer, including after neoadjuvant chemoradiotherapy?\",\"reasoning\":\"If
        eight cycles add little to surgery, non-inferiority would not show that four
        cycles are effective.\",\"search_keywords\":[\"rectal cancer\",\"stage II\",\"observation\",\"surgery
        alone\",\"neoadjuvant chemoradiotherapy\",\"disease-free survival\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        shorter adjuvant capecitabine increase recurrence in high-risk stage II rectal
        cancer, such as T4 tumours or those with lymphovascular invasion?\",\"reasoning\":\"Overall
        non-inferiority could conceal a loss of efficacy in those most likely to benefit
        from chemotherapy.\",\"search_keywords\":[\"high-risk stage II\",\"T4\",\"lymphovascular
        invasion\",\"rectal cancer\",\"treatment duration\",\"recurrence\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Four
        cycles of adjuvant capecitabine are less toxic than eight in resected stage
        II rectal cancer, with less grade 3 or 4 hand-foot syndrome (6% vs 15%).\",\"quote\":\"Grade
        3 or 4 hand-foot syndrome was less frequent with four cycles than with eight
        cycles (6% vs 15%; P<0.001).\",\"topic_keywords\":[\"capecitabine\",\"adjuvant
        chemotherapy\",\"fluoropyrimidine\"],\"questions\":[{\"question\":\"Does shortening
        adjuvant capecitabine in colorectal cancer leave serious toxicity and quality
        of life unchanged?\",\"reasoning\":\"Only hand-foot syndrome is reported.
        Life-threatening toxicity often occurs in early cycles and may not be avoided
        by stopping sooner.\",\"search_keywords\":[\"colorectal cancer\",\"treatment
        duration\",\"quality of life\",\"severe toxicity\",\"diarrhea\",\"hospitalization\"],\"priority\":\"MEDIUM\"}]}],\"overall_assessment\":\"A
        randomised trial of 1,284 patients with 5.1 years of median follow-up met
        its non-inferiority criterion in both intention-to-treat and per-protocol
        analyses. The chief weakness is a wide margin of 1.30 tested with 90% intervals
        whose upper limits nearly reach it; a loss of up to 4.9 percentage points
        in 3-year disease-free survival is not excluded. Overall survival is not given,
        and the toxicity claim rests on one adverse event.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "0d755578117a4f1a3810",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Quenravastat
        plus pembrolizumab is active in previously treated, unresectable or metastatic
        urothelial carcinoma, with a confirmed objective response rate of 31%.\",\"quote\":\"The
        combination was active in urothelial carcinoma\",\"topic_keywords\":[\"quenravastat\",\"quenravastat
        plus pembrolizumab\"],\"questions\":[{\"question\":\"Does pembrolizumab alone
        give response and survival similar to quenravastat plus pembrolizumab in previously
        treated advanced urothelial carcinoma?\",\"reasoning\":\"Without a control
        arm, responses could be due to pembrolizumab alone; the 90% CI runs from 19
        to 47.\",\"search_keywords\":[\"urothelial carcinoma\",\"pembrolizumab monotherapy\",\"objective
        response rate\",\"overall survival\",\"randomized\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        quenravastat plus pembrolizumab fail to produce durable, independently confirmed
        responses in urothelial carcinoma that has progressed on PD-1 blockade?\",\"reasoning\":\"The
        aim was to restore sensitivity to PD-1 blockade, but prior checkpoint exposure
        and response duration are not reported, and investigators assessed response.\",\"search_keywords\":[\"urothelial
        carcinoma\",\"PD-1 refractory\",\"checkpoint inhibitor resistance\",\"duration
        of response\",\"independent central review\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        adding quenravastat to pembrolizumab increase severe or immune-related adverse
        events in advanced cancer?\",\"reasoning\":\"Severity grades are not given
        and 9% stopped because of adverse events; added toxicity could outweigh a
        small gain.\",\"search_keywords\":[\"immune-related adverse events\",\"treatment
        discontinuation\",\"diarrhea\",\"colitis\",\"pembrolizumab\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Quenravastat
        plus pembrolizumab has modest activity in previously treated advanced biliary
        tract cancer, with a response rate of 17% and median overall survival of 9.7
        months against 6.2 months in historical controls given FOLFOX.\",\"quote\":\"In
        biliary tract cancer, median overall survival was 9.7 months, compared with
        6.2 months in historical controls given FOLFOX.\",\"topic_keywords\":[\"quenravastat\",\"quenravastat
        plus pembrolizumab\"],\"questions\":[{\"question\":\"Is survival with quenravastat
        plus pembrolizumab no longer than with FOLFOX or pembrolizumab alone in concurrent
        or matched patients with previously treated biliary tract cancer?\",\"reasoning\":\"A
        historical comparison of 29 patients may reflect selection and changes in
        care rather than a treatment effect.\",\"search_keywords\":[\"biliary tract
        cancer\",\"cholangiocarcinoma\",\"second-line\",\"FOLFOX\",\"overall survival\",\"randomized\"],\"priority\":\"HIGH\"}]},{\"claim\":\"In
        advanced urothelial carcinoma treated with quenravastat plus pembrolizumab,
        46% of FGFR3-altered tumors and 25% of FGFR3 wild-type tumors responded.\",\"quote\":\"Within
        the urothelial carcinoma cohort, 5 of 11 patients (46%) with FGFR3-altered
        tumors responded, as did 6 of 24 (25%) with FGFR3 wild-type tumors.\",\"topic_keywords\":[\"quenravastat\",\"quenravastat
        plus pembrolizumab\"],\"questions\":[{\"question\":\"In larger urothelial
        carcinoma cohorts, is FGFR3 status unrelated to response to pembrolizumab
        with or without quenravastat?\",\"reasoning\":\"The apparent difference rests
        on 11 patients with altered tumors and could readily be chance.\",\"search_keywords\":[\"FGFR3\",\"urothelial
        carcinoma\",\"predictive biomarker\",\"checkpoint inhibitor\",\"response rate\"],\"priority\":\"LOW\"}]}],\"overall_assessment\":\"The
        trial shows that some patients respond, but its cohorts are small, responses
        were assessed by investigators, and the 90% confidence intervals are wide.
        The chief weakness is the lack of a concurrent control, so the contribution
        of quenravastat cannot be separated from that of pembrolizumab. Restored sensitivity
        to PD-1 blockade is not demonstrated, and the historical survival comparison
        and FGFR3 subgroups only generate hypotheses.\",\"confidence_level\":\"LOW\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "65c8914a7a5bd6297864",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Adding
        dalmorasib to azacitidine does not improve complete remission (27% vs 23%)
        or median overall survival (9.1 vs 9.8 months) in patients aged 75 years or
        older with newly diagnosed acute myeloid leukemia.\",\"quote\":\"Adding dalmorasib
        did not improve remission or survival\",\"topic_keywords\":[\"dalmorasib\",\"dalmorasib
        plus azacitidine\"],\"questions\":[{\"question\":\"Do other trials or pooled
        analyses show that adding dalmorasib to azacitidine improves remission or
        survival in untreated acute myeloid leukemia?\",\"reasoning\":\"With 48 patients
        per arm and a survival hazard ratio interval of 0.69-1.69, a worthwhile benefit
        has not been excluded.\",\"search_keywords\":[\"acute myeloid leukemia\",\"azacitidine\",\"complete
        remission\",\"overall survival\",\"randomized\",\"pooled analysis\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        dalmorasib benefit a molecular subgroup of acute myeloid leukemia, or work
        at another dose or with venetoclax?\",\"reasoning\":\"Testing one dose without
        reported biomarker selection may hide a benefit in responsive disease.\",\"search_keywords\":[\"acute
        myeloid leukemia\",\"predictive biomarker\",\"mutation subgroup\",\"dose-response\",\"venetoclax\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"In
        older patients given azacitidine for acute myeloid leukemia, febrile neutropenia
        (40% vs 27%) and serious adverse events (65% vs 52%) were more frequent with
        dalmorasib than with placebo.\",\"quote\":\"Febrile neutropenia occurred in
        40% of patients with dalmorasib and 27% with placebo, and serious adverse
        events in 65% and 52%.\",\"topic_keywords\":[\"dalmorasib\"],\"questions\":[{\"question\":\"Do
        other controlled studies of dalmorasib find no excess of febrile neutropenia
        or serious adverse events?\",\"reasoning\":\"The differences amount to about
        six patients each and come without confidence intervals, so they could be
        chance.\",\"search_keywords\":[\"febrile neutropenia\",\"serious adverse events\",\"myelosuppression\",\"placebo\",\"acute
        myeloid leukemia\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"TP53 mutation
        is associated with shorter overall survival in patients aged 75 years or older
        given azacitidine-based treatment for acute myeloid leukemia (hazard ratio,
        2.21).\",\"quote\":\"Across both arms, overall survival was shorter in patients
        with a TP53 mutation than in those without (hazard ratio, 2.21; 95% CI, 1.34-3.64).\",\"topic_keywords\":[\"TP53
        mutation\",\"p53\"],\"questions\":[{\"question\":\"Does the association of
        TP53 mutation with survival in older, azacitidine-treated patients with acute
        myeloid leukemia weaken after accounting for complex karyotype and allelic
        state?\",\"reasoning\":\"This comparison is not randomized and no adjustment
        is described, so associated adverse cytogenetics could explain part of it.\",\"search_keywords\":[\"acute
        myeloid leukemia\",\"complex karyotype\",\"allelic state\",\"azacitidine\",\"overall
        survival\",\"multivariable\"],\"priority\":\"LOW\"}]}],\"overall_assessment\":\"The
        randomized, double-blind, placebo-controlled design supports the finding that
        no benefit was shown, and harms were numerically more frequent with dalmorasib.
        The chief weakness is imprecision: with 96 patients, the intervals for remission
        and survival include both meaningful benefit and harm. The TP53 result is
        a prognostic association and says nothing about the effect of dalmorasib.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "c35c7caae0f094e89cbd",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"In
        patients with a recent myocardial infarction taking aspirin, corvaxaban 5
        mg daily reduces cardiovascular death, myocardial infarction or stroke compared
        with placebo (7.9% vs 9.4%; hazard ratio, 0.83).\",\"quote\":\"A primary-outcome
        event occurred in 7.9% of the corvaxaban group and 9.4% of the placebo group
        (hazard ratio, 0.83; 95% CI, 0.69 to 0.99; P=0.04).\",\"topic_keywords\":[\"corvaxaban\",\"factor
        Xa inhibitor\",\"oral anticoagulant\"],\"questions\":[{\"question\":\"Have
        other randomized trials of corvaxaban or other factor Xa inhibitors failed
        to reduce ischemic events or death after myocardial infarction?\",\"reasoning\":\"The
        result is borderline and comes from one trial with a composite outcome whose
        components are not reported.\",\"search_keywords\":[\"myocardial infarction\",\"acute
        coronary syndrome\",\"ischemic events\",\"cardiovascular death\",\"placebo\",\"meta-analysis\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        the benefit of corvaxaban after myocardial infarction disappear when it is
        added to, or compared with, dual antiplatelet therapy?\",\"reasoning\":\"Only
        aspirin is named as background treatment, although usual care includes a P2Y12
        inhibitor.\",\"search_keywords\":[\"dual antiplatelet therapy\",\"P2Y12 inhibitor\",\"ticagrelor\",\"clopidogrel\",\"myocardial
        infarction\"],\"priority\":\"HIGH\"},{\"question\":\"Does major bleeding cancel
        the ischemic benefit of corvaxaban after myocardial infarction?\",\"reasoning\":\"An
        absolute reduction of 1.5 percentage points in ischemic events came with 0.9
        points more major bleeding, and total mortality is not given.\",\"search_keywords\":[\"net
        clinical benefit\",\"major bleeding\",\"all-cause mortality\",\"myocardial
        infarction\"],\"priority\":\"HIGH\"}]},{\"claim\":\"Adding corvaxaban to aspirin
        after myocardial infarction increases major bleeding compared with placebo
        (2.1% vs 1.2%).\",\"quote\":\"Major bleeding occurred in 2.1% and 1.2%, respectively.\",\"topic_keywords\":[\"corvaxaban\",\"factor
        Xa inhibitor\",\"oral anticoagulant\"],\"questions\":[{\"question\":\"Is major,
        intracranial or fatal bleeding with corvaxaban plus aspirin more frequent
        in routine care, especially in patients with cancer, kidney disease or advanced
        age?\",\"reasoning\":\"Patients with active cancer were excluded and bleeding
        severity is not broken down, so the trial may understate harm in high-risk
        groups.\",\"search_keywords\":[\"major bleeding\",\"intracranial hemorrhage\",\"active
        cancer\",\"elderly\",\"renal impairment\",\"real-world\"],\"priority\":\"MEDIUM\"}]}],\"overall_assessment\":\"A
        placebo-controlled randomized trial of 5210 patients supports a modest reduction
        in ischemic events, but the confidence interval almost reaches no effect.
        The chief weakness is uncertain net benefit, because excess major bleeding
        offsets much of the absolute gain. The abstract gives no follow-up duration,
        mortality, components of the composite or use of dual antiplatelet therapy.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "analyze_counterfactuals", "question": "fa614f3816b3527cff23",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Trials
        of MET inhibitors in non-small-cell lung cancer may overstate survival in
        routine care, since chemotherapy-treated patients who would have qualified
        had a median overall survival of 12.6 months against 6.9 months in the rest.\",\"quote\":\"Trial
        results may overstate the survival to be expected in routine care.\",\"topic_keywords\":[\"MET
        inhibitor\",\"MET tyrosine kinase inhibitor\"],\"questions\":[{\"question\":\"Do
        patients with non-small-cell lung cancer given MET inhibitors in routine care
        survive as long as those in the trials?\",\"reasoning\":\"The cohort was treated
        with chemotherapy, so it does not directly show what happens with MET inhibitors
        outside trials.\",\"search_keywords\":[\"real-world\",\"routine care\",\"overall
        survival\",\"lung cancer\",\"MET-amplified\"],\"priority\":\"HIGH\"},{\"question\":\"Do
        trial-ineligible patients with non-small-cell lung cancer, such as those with
        poor performance status or brain metastases, gain as much from MET inhibitors
        relative to chemotherapy as eligible patients?\",\"reasoning\":\"A worse prognosis
        does not imply a smaller treatment effect, and a targeted drug might narrow
        the survival gap.\",\"search_keywords\":[\"trial-ineligible\",\"poor performance
        status\",\"brain metastases\",\"elderly\",\"overall survival\",\"lung cancer\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Only
        37% of patients with non-small-cell lung cancer treated with chemotherapy
        in routine care would have qualified for the MET inhibitor trial HALYARD-3
        or its first-line successor.\",\"quote\":\"Only 344 patients (37%) would have
        qualified for either trial.\",\"topic_keywords\":[\"MET inhibitor\",\"MET
        tyrosine kinase inhibitor\"],\"questions\":[{\"question\":\"Do prospective
        screening studies or registries of patients with MET-altered non-small-cell
        lung cancer find a much higher proportion eligible for MET inhibitor trials?\",\"reasoning\":\"Retrospective
        records can misclassify eligibility, and the cohort''s MET status is not stated,
        so it may not represent the target population.\",\"search_keywords\":[\"eligibility
        criteria\",\"trial eligibility\",\"screen failure\",\"registry\",\"MET amplification\",\"lung
        cancer\"],\"priority\":\"HIGH\"}]}],\"overall_assessment\":\"A cohort of 930
        patients at 12 hospitals plausibly shows that the trials'' criteria select
        a minority with a better prognosis, and the conclusion is cautiously worded.
        The chief weakness is indirectness: patients received chemotherapy and their
        MET status is not stated, so neither survival on MET inhibitors nor their
        relative benefit is measured. Eligibility was judged retrospectively, and
        no confidence intervals or handling of missing data are reported.\",\"confidence_level\":\"MEDIUM\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
