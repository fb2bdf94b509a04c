interactions:
- request:
    body: '{"step": "check_rule_sample", "question": "6c68d208ee22e987c945", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"judgements\":[{\"rule\":1,\"fault\":null},{\"rule\":2,\"fault\":null},{\"rule\":3,\"fault\":null},{\"rule\":4,\"fault\":null},{\"rule\":5,\"fault\":null},{\"rule\":6,\"fault\":null},{\"rule\":7,\"fault\":null},{\"rule\":8,\"fault\":null},{\"rule\":9,\"fault\":null},{\"rule\":10,\"fault\":null},{\"rule\":11,\"fault\":null},{\"rule\":12,\"fault\":null}]}"}}],
        "usage": {"prompt_tokens": 1729, "completion_tokens": 76, "total_tokens":
        1805}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "check_rule_sample", "question": "0bd6d2307f81af33d62c", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"judgements\":[{\"rule\":1,\"fault\":null},{\"rule\":2,\"fault\":null},{\"rule\":3,\"fault\":null},{\"rule\":4,\"fault\":null}]}"}}],
        "usage": {"prompt_tokens": 1386, "completion_tokens": 28, "total_tokens":
        1414}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "check_rule_sample", "question": "2c6748502e187d9e8ca3", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"judgements\":[{\"rule\":1,\"fault\":null},{\"rule\":2,\"fault\":null},{\"rule\":3,\"fault\":null},{\"rule\":4,\"fault\":null}]}"}}],
        "usage": {"prompt_tokens": 1394, "completion_tokens": 28, "total_tokens":
        1422}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
