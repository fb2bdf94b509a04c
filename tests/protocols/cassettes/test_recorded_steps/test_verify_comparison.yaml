interactions:
- request:
    body: '{"step": "verify_comparison", "question": "b721c39e39c61ebddd17", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"hearings\":[{\"case\":1,\"extracted\":[\"SOA-C1D1-004\"],\"quote\":\"Sodium,
        potassium, creatinine, ALT and bilirubin, after a fast of 8 hours.\",\"page\":4,\"protocol_supports\":\"both\",\"reason\":\"Both
        check blood chemistry at Cycle 1 Day 1, and the extracted rule adds the five
        analytes and the 8-hour fast.\",\"verdict\":\"SUPERSET\"},{\"case\":2,\"extracted\":[\"ELIG-INC-001\"],\"quote\":\"Aged
        18 years or older on the day of consent.\",\"page\":3,\"protocol_supports\":\"extracted\",\"reason\":\"Both
        require an age of at least 18 years at consent, but the extracted rule leaves
        out the golden rule''s named method of verification, a passport, which the
        protocol does not mention.\",\"verdict\":\"SUBSET\"},{\"case\":3,\"extracted\":[\"SAF-001\"],\"quote\":\"The
        investigator reports each serious adverse event to the sponsor within 24 hours
        of learning of it.\",\"page\":5,\"protocol_supports\":\"extracted\",\"reason\":\"The
        deadline for reporting a serious adverse event is 72 hours in the golden rule
        but 24 hours in the extracted rule.\",\"verdict\":\"DIVERGENT\"},{\"case\":4,\"extracted\":[\"OPS-003\"],\"quote\":\"The
        investigator keeps all source documents for 25 years after the end of the
        trial.\",\"page\":5,\"protocol_supports\":\"both\",\"reason\":\"Both require
        source documents to be kept for 25 years after the end of the trial, and no
        fact differs.\",\"verdict\":\"EQUIVALENT\"}]}"}}], "usage": {"prompt_tokens":
        1652, "completion_tokens": 328, "total_tokens": 1980}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
