interactions:
- request:
    body: '{"step": "analyze_counterfactuals", "question": "8c821fc5667bdf6c5485",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"main_claims\":[{\"claim\":\"Velotinib
        should replace docetaxel for every patient with previously treated MET-amplified
        non-small-cell lung cancer.\",\"quote\":\"Velotinib should replace docetaxel
        for every patient with previously treated MET-amplified non-small-cell lung
        cancer.\",\"topic_keywords\":[\"velotinib\",\"MET inhibitor\"],\"questions\":[{\"question\":\"Are
        there patients with previously treated MET-amplified non-small-cell lung cancer,
        such as those with low-level amplification, several earlier lines of treatment
        or poor performance status, in whom velotinib is no better than docetaxel?\",\"reasoning\":\"The
        only citation covers adults with stage IV disease after one platinum-based
        line, which cannot support a recommendation for every patient.\",\"search_keywords\":[\"MET
        amplification\",\"gene copy number\",\"heavily pretreated\",\"performance
        status\",\"subgroup\",\"docetaxel\",\"lung cancer\"],\"priority\":\"HIGH\"},{\"question\":\"Does
        velotinib fail to improve quality of life or to be cost-effective compared
        with docetaxel in MET-amplified lung cancer?\",\"reasoning\":\"The formulary
        case rests on disease control and tolerability, but cites no patient-reported
        or economic evidence.\",\"search_keywords\":[\"quality of life\",\"cost-effectiveness\",\"patient-reported
        outcomes\",\"docetaxel\",\"lung cancer\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Velotinib
        causes no serious lung toxicity and needs no extra monitoring in patients
        with previously treated MET-amplified non-small-cell lung cancer.\",\"quote\":\"Velotinib
        causes no serious lung toxicity and needs no extra monitoring.\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Has interstitial lung disease
        or pneumonitis been reported in patients treated with velotinib?\",\"reasoning\":\"The
        cited abstract lists only the most common severe events and is silent on lung
        toxicity. Serious cases would refute the claim.\",\"search_keywords\":[\"interstitial
        lung disease\",\"pneumonitis\",\"pulmonary toxicity\",\"adverse events\",\"lung
        cancer\"],\"priority\":\"HIGH\"},{\"question\":\"Does velotinib cause oedema,
        liver injury or kidney dysfunction that requires monitoring or dose changes?\",\"reasoning\":\"The
        citation reports grade 3 or worse treatment-related events in 30% and severe
        peripheral oedema in 9%, and says nothing of monitoring.\",\"search_keywords\":[\"peripheral
        oedema\",\"peripheral edema\",\"hepatotoxicity\",\"creatinine\",\"dose reduction\",\"monitoring\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"Velotinib
        nearly doubles progression-free survival compared with docetaxel, to 8.4 months
        from 4.3, in previously treated MET-amplified non-small-cell lung cancer.\",\"quote\":\"It
        nearly doubles progression-free survival, to 8.4 months from 4.3 [1].\",\"topic_keywords\":[\"velotinib\",\"MET
        inhibitor\"],\"questions\":[{\"question\":\"Do updated analyses or independent
        trials show a smaller progression-free survival benefit of velotinib over
        docetaxel in MET-amplified non-small-cell lung cancer?\",\"reasoning\":\"The
        figures match the citation, but come from one open-label trial at a median
        follow-up of 14\u00b72 months.\",\"search_keywords\":[\"progression-free survival\",\"updated
        analysis\",\"docetaxel\",\"MET-amplified\",\"randomized\"],\"priority\":\"MEDIUM\"}]},{\"claim\":\"The
        one randomised trial of velotinib against docetaxel in previously treated
        MET-amplified non-small-cell lung cancer found no survival benefit.\",\"quote\":\"The
        one randomised trial found no survival benefit, so the case rests on disease
        control and on tolerability.\",\"topic_keywords\":[\"velotinib\",\"MET inhibitor\"],\"questions\":[{\"question\":\"Does
        the final analysis of HALYARD-3, or another trial, show that velotinib improves
        overall survival over docetaxel in MET-amplified non-small-cell lung cancer?\",\"reasoning\":\"The
        cited result is an inconclusive interim analysis (HR 0\u00b779, 95% CI 0\u00b759\u20131\u00b706),
        not evidence of no benefit. Mature data could reverse the statement.\",\"search_keywords\":[\"overall
        survival\",\"final analysis\",\"HALYARD-3\",\"docetaxel\",\"MET-amplified\"],\"priority\":\"HIGH\"}]},{\"claim\":\"Patients
        with previously treated MET-amplified non-small-cell lung cancer in routine
        care resemble those in the trial and can expect the same results with velotinib.\",\"quote\":\"Our
        patients resemble those in the trial, so we can expect the same results in
        routine care.\",\"topic_keywords\":[\"velotinib\",\"MET inhibitor\"],\"questions\":[{\"question\":\"What
        proportion of routine-care patients with non-small-cell lung cancer would
        be ineligible for HALYARD-3 or other MET inhibitor trials, and are their outcomes
        worse?\",\"reasoning\":\"The report offers no data on local patients. If most
        would not have qualified, trial results could overstate what they can expect.\",\"search_keywords\":[\"eligibility
        criteria\",\"routine care\",\"real-world\",\"HALYARD-3\",\"overall survival\",\"lung
        cancer\"],\"priority\":\"HIGH\"}]}],\"overall_assessment\":\"The single citation
        supports the progression-free survival figures and fewer severe treatment-related
        adverse events, but not a recommendation for every patient. The chief weakness
        is that the statements on lung toxicity, monitoring and the similarity of
        local patients have no support in the cited abstract. The report also presents
        an inconclusive interim survival analysis as showing no benefit, and omits
        the excess of severe peripheral oedema.\",\"confidence_level\":\"LOW\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "a1e8773b335434df58b4", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"supports\",\"quote\":\"Velotinib
        prolonged progression-free survival, with fewer severe adverse events than
        docetaxel.\",\"reason\":\"The trial favours velotinib over docetaxel on both
        progression-free survival and severe adverse events, although it studied only
        adults with stage IV disease and one previous line of platinum-based chemotherapy.\"},{\"claim\":2,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":3,\"stance\":\"supports\",\"quote\":\"Median
        progression-free survival was 8\u00b74 months (95% CI 7\u00b71\u20139\u00b78)
        with velotinib and 4\u00b73 months (3\u00b76\u20135\u00b72) with docetaxel
        (stratified hazard ratio [HR] 0\u00b754, 95% CI 0\u00b743\u20130\u00b768;
        p<0\u00b70001).\",\"reason\":\"The trial reports the same medians as the claim,
        8\u00b74 months with velotinib and 4\u00b73 months with docetaxel.\"},{\"claim\":4,\"stance\":\"supports\",\"quote\":\"At
        this interim analysis, median overall survival was not reached with velotinib
        and was 13\u00b71 months (95% CI 11\u00b70\u201315\u00b79) with docetaxel
        (HR 0\u00b779, 95% CI 0\u00b759\u20131\u00b706; p=0\u00b711).\",\"reason\":\"The
        trial found no significant overall survival difference (HR 0\u00b779; p=0\u00b711),
        although this was only an interim analysis with the velotinib median not yet
        reached.\"},{\"claim\":5,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "45f836deee70bf903b57", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"supports\",\"quote\":\"Median
        OS was 17.8 months with velotinib versus 13.4 months with docetaxel (hazard
        ratio [HR], 0.76; 95% CI, 0.61 to 0.95; P = .016)\",\"reason\":\"Longer overall
        survival with velotinib (17.8 versus 13.4 months) favours using it in place
        of docetaxel in second line, although the trial does not show that every patient
        benefits.\"},{\"claim\":2,\"stance\":\"qualifies\",\"quote\":\"Interstitial
        lung disease of any grade occurred in 7 of 205 patients (3.4%) who received
        velotinib.\",\"reason\":\"Interstitial lung disease, a potentially serious
        lung toxicity, occurred in 3.4% of patients given velotinib, which undermines
        the claim that no extra monitoring is needed, although the severity of the
        cases is not given.\"},{\"claim\":3,\"stance\":\"supports\",\"quote\":\"Updated
        median PFS by central review was 8.6 versus 4.3 months (HR, 0.55; 95% CI,
        0.44 to 0.68).\",\"reason\":\"The updated medians of 8.6 versus 4.3 months
        agree with the claimed size of the progression-free survival gain.\"},{\"claim\":4,\"stance\":\"contradicts\",\"quote\":\"Median
        OS was 17.8 months with velotinib versus 13.4 months with docetaxel (hazard
        ratio [HR], 0.76; 95% CI, 0.61 to 0.95; P = .016)\",\"reason\":\"The final
        analysis of the randomised trial found a significant overall survival benefit
        with velotinib (HR 0.76; P = .016), which cannot be true together with the
        claim that it found none.\"},{\"claim\":5,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "d03679b36a150761e034", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":2,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":3,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":4,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":5,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "799ca8189da9279291ba", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":2,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":3,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":4,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":5,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "f33409821cfc33da0514", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":2,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":3,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":4,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":5,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "find_counter_evidence", "question": "21b7a36d61d794739181", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"judgements\":[{\"claim\":1,\"stance\":\"qualifies\",\"quote\":\"Only
        344 patients (37%) would have qualified for either trial.\",\"reason\":\"Only
        37% of patients in routine care would have qualified for the trials, so the
        trial evidence does not cover every patient for whom the switch is recommended.\"},{\"claim\":2,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":3,\"stance\":\"qualifies\",\"quote\":\"Only
        344 patients (37%) would have qualified for either trial.\",\"reason\":\"The
        progression-free survival gain comes from a selected trial population and
        may not hold in routine care, where only 37% of patients would have qualified.\"},{\"claim\":4,\"stance\":\"unrelated\",\"quote\":null,\"reason\":null},{\"claim\":5,\"stance\":\"contradicts\",\"quote\":\"Only
        344 patients (37%) would have qualified for either trial. Median overall survival
        was 12.6 months in patients who would have qualified and 6.9 months in the
        rest.\",\"reason\":\"Most patients in routine care would not have qualified
        for the trials, and those patients had much shorter survival on chemotherapy
        (6.9 vs 12.6 months), so they do not resemble the trial population.\"}],\"same_study\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
