interactions:
- request:
    body: '{"step": "extract_operations_rules", "question": "4ee9009866923aa550f9",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"rules\":[{\"name\":\"Zelotinib dosing\",\"rule\":\"Verify that zelotinib
        150 mg is taken by mouth once daily.\",\"why\":\"Wrong dosing risks toxicity
        or loss of efficacy.\",\"washout\":false,\"quote\":\"Zelotinib 150 mg is taken
        by mouth once daily.\",\"page\":5},{\"name\":\"Zelotinib storage\",\"rule\":\"Verify
        that the pharmacy stores the zelotinib bottles at 2 to 8 \u00b0C.\",\"why\":\"The
        drug may degrade outside its storage range.\",\"washout\":false,\"quote\":\"The
        pharmacy stores the bottles at 2 to 8 \u00b0C.\",\"page\":5},{\"name\":\"Source
        document retention\",\"rule\":\"Verify that the investigator keeps all source
        documents for 25 years after the end of the trial.\",\"why\":\"Trial data
        could not be verified later.\",\"washout\":false,\"quote\":\"The investigator
        keeps all source documents for 25 years after the end of the trial.\",\"page\":5}]}"}}],
        "usage": {"prompt_tokens": 795, "completion_tokens": 200, "total_tokens":
        995}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
