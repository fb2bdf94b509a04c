interactions:
- request:
    body: '{"step": "llm_classify_publication_endpoints_domains", "question": "ad9abec5fba520f3d8cd",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"domain_groups\":[{\"name\":\"recurrence\",\"confidence\":0.88},{\"name\":\"progression\",\"confidence\":0.35}],\"is_time_to_event\":true}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "llm_classify_publication_endpoints_domains", "question": "5a846b097f5eeb28ac92",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"domain_groups\":[{\"name\":\"supportive_care\",\"confidence\":0.75}],\"is_time_to_event\":false}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "llm_classify_publication_endpoints_domains", "question": "c5043c4ddc48b81af611",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"domain_groups\":[{\"name\":\"progression\",\"confidence\":0.88}],\"is_time_to_event\":true}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
