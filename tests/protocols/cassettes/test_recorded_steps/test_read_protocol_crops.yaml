interactions:
- request:
    body: '{"step": "read_protocol_crops", "question": "d57bc0e97dadccfa6bcb", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"first_column\":\"V1\",\"last_column\":\"V6\",\"corrections\":[],\"rows\":[{\"row\":1,\"filled\":[\"V1\",\"V2\",\"V4\",\"V6\"]},{\"row\":2,\"filled\":[\"V1\"]}]}"}}],
        "usage": {"prompt_tokens": 513, "completion_tokens": 33, "total_tokens": 546}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "read_protocol_crops", "question": "77e1815012668381420f", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"first_column\":\"V6\",\"last_column\":\"V14\",\"corrections\":[],\"rows\":[{\"row\":1,\"filled\":[\"V6\",\"V8\",\"V10\",\"V12\",\"V14\"]},{\"row\":2,\"filled\":[\"V7\",\"V8\",\"V14\"]}]}"}}],
        "usage": {"prompt_tokens": 523, "completion_tokens": 38, "total_tokens": 561}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "read_protocol_crops", "question": "b7afc5b5e31462df277d", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"first_column\":\"V1\",\"last_column\":\"V6\",\"corrections\":[],\"rows\":[{\"row\":1,\"filled\":[\"V3\",\"V5\"]},{\"row\":2,\"filled\":[\"V2\"]}]}"}}],
        "usage": {"prompt_tokens": 513, "completion_tokens": 30, "total_tokens": 543}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "read_protocol_crops", "question": "c9c1ffe64d01eddf3a00", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"first_column\":\"V6\",\"last_column\":\"V14\",\"corrections\":[],\"rows\":[{\"row\":1,\"filled\":[\"V9\",\"V11\",\"V13\"]},{\"row\":2,\"filled\":[\"V13\"]}]}"}}],
        "usage": {"prompt_tokens": 523, "completion_tokens": 33, "total_tokens": 556}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
