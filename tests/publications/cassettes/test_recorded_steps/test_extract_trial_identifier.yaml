interactions:
- request:
    body: '{"step": "extract_trial_identifier", "question": "6df4bbe62ee7dec236ca",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990001\"],\"endpoints\":[\"PFS\",\"OS\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "5ea4a5da79e741203bd7",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990001\"],\"endpoints\":[\"PFS\",\"OS\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "6ccdd282a0cfc318704b",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990003\",\"2022-099903-14\"],\"endpoints\":[\"safety\",\"recommended
        phase 2 dose\",\"maximum tolerated dose\",\"ORR\",\"DOR\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "a936704a91d3cea839b4",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"ISRCTN99990005\"],\"endpoints\":[\"DFS\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "ff095d24e6b48b6e135f",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[],\"endpoints\":[\"CR\",\"OS\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "50e24865f604c72eef7f",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990004\"],\"endpoints\":[\"ORR\",\"OS\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "2b5ec6360f3f1e9cc2ab",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":true,\"own_registry_ids\":[\"NCT09990007\"],\"endpoints\":[\"composite
        of cardiovascular death, myocardial infarction or stroke\",\"safety\"]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_trial_identifier", "question": "cb58909a58ce18cd49cb",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"result_study\":false,\"own_registry_ids\":[],\"endpoints\":[]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
