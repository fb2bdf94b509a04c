interactions:
- request:
    body: '{"step": "triage_publication", "question": "db0fbd38b1d1a0ecb261", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990001\"],\"endpoints\":[\"PFS\",\"OS\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"progression_or_recurrence\",\"overall_survival\",\"adverse_event_profile\"],\"trial_relationship\":\"primary_results\",\"therapeutic_areas\":[\"oncology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "1279174a346b09a1ff4a", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990001\"],\"endpoints\":[\"PFS\",\"OS\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"overall_survival\",\"progression_or_recurrence\",\"adverse_event_profile\"],\"trial_relationship\":\"final_analysis\",\"therapeutic_areas\":[\"oncology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "bc1da5bbcee1a9e59758", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990003\",\"2022-099903-14\"],\"endpoints\":[\"safety\",\"recommended
        phase 2 dose\",\"maximum tolerated dose\",\"ORR\",\"DOR\"],\"primary_intent\":\"dose_finding\",\"secondary_intents\":[\"first_in_human\",\"dose_escalation\",\"adverse_event_profile\",\"tumor_response\",\"response_durability\"],\"trial_relationship\":\"interim_analysis\",\"therapeutic_areas\":[\"oncology\",\"hematology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "3bf89b3c3313df355590", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990004\"],\"endpoints\":[\"ORR\",\"OS\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"tumor_response\",\"combination_therapy\",\"adverse_event_profile\",\"overall_survival\",\"predictive_biomarker\"],\"trial_relationship\":\"primary_results\",\"therapeutic_areas\":[\"oncology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "3bd0b0b63f2f7e27e766", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"ISRCTN99990005\"],\"endpoints\":[\"DFS\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"non_inferiority\",\"treatment_duration\",\"progression_or_recurrence\",\"de_escalation\",\"perioperative_therapy\"],\"trial_relationship\":\"primary_results\",\"therapeutic_areas\":[\"oncology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "73b54c938e513b4c6347", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[],\"endpoints\":[\"CR\",\"OS\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"tumor_response\",\"overall_survival\",\"older_or_frail_patients\",\"combination_therapy\",\"adverse_event_profile\"],\"trial_relationship\":\"primary_results\",\"therapeutic_areas\":[\"oncology\",\"hematology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "4e47f4e9fa882e8c85db", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990007\"],\"endpoints\":[\"composite
        of cardiovascular death, myocardial infarction or stroke\",\"safety\"],\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"prevention\",\"adverse_event_profile\"],\"trial_relationship\":\"primary_results\",\"therapeutic_areas\":[\"cardiology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "triage_publication", "question": "2636a0a3af2d34f8488b", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":false,\"own_registry_ids\":[],\"endpoints\":[],\"primary_intent\":\"design_methods\",\"secondary_intents\":[\"real_world_comparison\",\"overall_survival\"],\"trial_relationship\":\"about_other_trials\",\"therapeutic_areas\":[\"oncology\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
