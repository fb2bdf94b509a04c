interactions:
- request:
    body: '{"step": "web_search_nctids", "question": "be431a23ae1688b20b3c", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/responses
  response:
    body:
      string: '{"model": "model-written", "output": [{"type": "message", "content":
        [{"type": "output_text", "text": "{\"registry_ids\":[]}"}]}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
