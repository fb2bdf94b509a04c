interactions:
- request:
    body: '{"step": "map_protocol_sections", "question": "38a0409dec846e178338", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"protocol\":{\"title\":\"A Phase 2 Trial of Zelotinib in Soft-Tissue Sarcoma\",\"protocol_number\":\"ZX-204\",\"version\":\"version
        3\",\"date\":\"14 March 2026\",\"sponsor\":\"Example Therapeutics\"},\"soa\":[7,8],\"elig\":[5,6],\"saf\":[9],\"end\":[4,11],\"ops\":[10],\"none\":[1,2,3,12]}"}}],
        "usage": {"prompt_tokens": 1499, "completion_tokens": 64, "total_tokens":
        1563}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
