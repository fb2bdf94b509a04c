interactions:
- request:
    body: '{"step": "extract_endpoint_rules", "question": "ebe0ba61ad9c315a30bc",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"rules\":[{\"name\":\"Primary endpoint: objective response rate\",\"rule\":\"Verify
        that the primary endpoint is the objective response rate by RECIST 1.1, as
        assessed by the investigator.\",\"why\":\"Other criteria or assessors would
        change the primary result.\",\"washout\":false,\"quote\":\"The primary endpoint
        is the objective response rate by RECIST 1.1, as assessed by the investigator.\",\"page\":3},{\"name\":\"Secondary
        endpoint: progression-free survival\",\"rule\":\"Verify that the secondary
        endpoint, progression-free survival, is measured from the first dose to progression
        or death.\",\"why\":\"Wrong start or event dates bias the estimate.\",\"washout\":false,\"quote\":\"The
        secondary endpoint is progression-free survival, from the first dose to progression
        or death.\",\"page\":3},{\"name\":\"Modified intent-to-treat set\",\"rule\":\"Verify
        that the modified intent-to-treat set comprises all participants who take
        a dose and have a scan after baseline.\",\"why\":\"Wrongly including or excluding
        participants biases the results.\",\"washout\":false,\"quote\":\"The modified
        intent-to-treat set is all participants who take a dose and have a scan after
        baseline.\",\"page\":5},{\"name\":\"Sample size and power\",\"rule\":\"Verify
        that the trial has 42 participants, giving 80% power at a one-sided alpha
        of 0.05.\",\"why\":\"Too few participants would leave the trial underpowered.\",\"washout\":false,\"quote\":\"With
        42 participants the trial has 80% power at a one-sided alpha of 0.05.\",\"page\":5}]}"}}],
        "usage": {"prompt_tokens": 875, "completion_tokens": 361, "total_tokens":
        1236}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
