interactions:
- request:
    body: '{"step": "tag_investigational_interventions", "question": "72fcc76b75ee1d0a9b13",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"},{\"intervention\":2,\"role\":\"comparator\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "tag_investigational_interventions", "question": "62a73b439d6311a90272",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"},{\"intervention\":2,\"role\":\"comparator\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "tag_investigational_interventions", "question": "0dc567ae6e6be8bdc7d7",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "tag_investigational_interventions", "question": "22f427440466f2570633",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"},{\"intervention\":2,\"role\":\"combination\"},{\"intervention\":3,\"role\":\"comparator\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "tag_investigational_interventions", "question": "836b1d25d4df2a724107",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"},{\"intervention\":2,\"role\":\"comparator\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "tag_investigational_interventions", "question": "6be1ad253e7251f84791",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"roles\":[{\"intervention\":1,\"role\":\"investigational\"},{\"intervention\":2,\"role\":\"combination\"},{\"intervention\":3,\"role\":\"comparator\"},{\"intervention\":4,\"role\":\"comparator\"}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
