interactions:
- request:
    body: '{"step": "classify_intent", "question": "89967e35b472420afe7b", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"progression_or_recurrence\",\"overall_survival\",\"adverse_event_profile\"],\"trial_relationship\":\"primary_results\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_intent", "question": "8f13ee4c957e88f4eef5", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"overall_survival\",\"progression_or_recurrence\",\"adverse_event_profile\"],\"trial_relationship\":\"final_analysis\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_intent", "question": "a00fcfcf829abbb95b81", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"dose_finding\",\"secondary_intents\":[\"first_in_human\",\"dose_escalation\",\"adverse_event_profile\",\"tumor_response\",\"response_durability\"],\"trial_relationship\":\"interim_analysis\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_intent", "question": "720c33c955cf5adb132e", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"tumor_response\",\"combination_therapy\",\"adverse_event_profile\",\"predictive_biomarker\",\"overall_survival\"],\"trial_relationship\":\"primary_results\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_intent", "question": "68c668cae6a9e21d8f23", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"treatment_duration\",\"non_inferiority\",\"progression_or_recurrence\",\"de_escalation\",\"perioperative_therapy\"],\"trial_relationship\":\"primary_results\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "classify_intent", "question": "c5c336f2bcf42493ee57", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"primary_intent\":\"efficacy\",\"secondary_intents\":[\"tumor_response\",\"overall_survival\",\"combination_therapy\",\"older_or_frail_patients\",\"adverse_event_profile\"],\"trial_relationship\":\"primary_results\"}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
