interactions:
- request:
    body: '{"step": "extract_soa_rules", "question": "a249712d578adbe9e148", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"details\":[{\"procedures\":[4],\"visits\":[],\"detail\":\"Blood chemistry
        comprises sodium, potassium, creatinine, ALT and bilirubin, and is taken after
        a fast of 8 hours.\",\"quote\":\"Sodium, potassium, creatinine, ALT and bilirubin,
        after a fast of 8 hours.\",\"page\":4},{\"procedures\":[5],\"visits\":[\"C1D1\"],\"detail\":\"The
        ECG is recorded in triplicate, before the dose and 2 hours after it.\",\"quote\":\"In
        triplicate, before the dose and 2 hours after it.\",\"page\":4}],\"cross_visit_rules\":[]}"}}],
        "usage": {"prompt_tokens": 1306, "completion_tokens": 119, "total_tokens":
        1425}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_soa_rules", "question": "735e323b17200930f0f3", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"details\":[{\"procedures\":[3],\"visits\":[],\"detail\":\"Blood pressure
        and pulse are measured after 5 minutes of rest in the supine position.\",\"quote\":\"Blood
        pressure and pulse are measured after 5 minutes of rest in the supine position.\",\"page\":5}],\"cross_visit_rules\":[{\"name\":\"Contact
        after a missed visit\",\"rule\":\"Verify that, when a participant misses a
        visit, the site makes 3 attempts by telephone and then sends a letter.\",\"why\":\"Without
        contact attempts, the participant may be lost to follow-up.\",\"washout\":false,\"quote\":\"When
        a participant misses a visit, the site makes 3 attempts by telephone and then
        sends a letter.\",\"page\":5}]}"}}], "usage": {"prompt_tokens": 1321, "completion_tokens":
        159, "total_tokens": 1480}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
