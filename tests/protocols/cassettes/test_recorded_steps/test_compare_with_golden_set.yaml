interactions:
- request:
    body: '{"step": "compare_with_golden_set", "question": "178b279e7ffe91018402",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"matches\":[{\"golden\":1,\"extracted\":[\"SOA-C1D8-001\"],\"reason\":\"Both
        check that the Cycle 1 Day 8 visit took place within \u00b11 day.\",\"verdict\":\"EQUIVALENT\"},{\"golden\":2,\"extracted\":[\"SOA-C1D1-004\"],\"reason\":\"Both
        check blood chemistry at Cycle 1 Day 1, and the extracted rule adds the analytes
        and the 8-hour fast.\",\"verdict\":\"SUPERSET\"}]}"}}], "usage": {"prompt_tokens":
        1830, "completion_tokens": 84, "total_tokens": 1914}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "compare_with_golden_set", "question": "e5fdb181600d63181550",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"matches\":[{\"golden\":1,\"extracted\":[\"ELIG-INC-003\",\"ELIG-INC-004\"],\"reason\":\"Together
        the two rules check the same thresholds, neutrophils of at least 1.5 \u00d7
        10\u2079/L and haemoglobin of at least 9 g/dL.\",\"verdict\":\"EQUIVALENT\"},{\"golden\":2,\"extracted\":[\"ELIG-INC-001\"],\"reason\":\"The
        extracted rule checks an age of at least 18 years at consent but leaves out
        the passport as the method of verification.\",\"verdict\":\"SUBSET\"}]}"}}],
        "usage": {"prompt_tokens": 685, "completion_tokens": 105, "total_tokens":
        790}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "compare_with_golden_set", "question": "0cabd4020e08cba08f5a",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"matches\":[{\"golden\":1,\"extracted\":[\"SAF-001\"],\"reason\":\"The
        extracted rule requires serious adverse events to be reported within 24 hours,
        whereas the golden rule says 72 hours.\",\"verdict\":\"DIVERGENT\"},{\"golden\":2,\"extracted\":[],\"reason\":\"No
        extracted rule is about the retention of source documents.\",\"verdict\":\"MISSING\"}]}"}}],
        "usage": {"prompt_tokens": 606, "completion_tokens": 81, "total_tokens": 687}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "compare_with_golden_set", "question": "7f081045a1b0645326c2",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"matches\":[{\"golden\":1,\"extracted\":[],\"reason\":\"No extracted rule
        is about emergency unblinding envelopes.\",\"verdict\":\"MISSING\"}]}"}}],
        "usage": {"prompt_tokens": 561, "completion_tokens": 32, "total_tokens": 593}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
