interactions:
- request:
    body: '{"step": "extract_interventions", "question": "fd01e0ce3c1921942473", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"velotinib\",\"kind\":\"experimental\",\"n\":207,\"interventions\":[{\"name\":\"velotinib\",\"dose\":200,\"dose_unit\":\"mg\",\"schedule\":\"oral
        twice daily\"}]},{\"name\":\"docetaxel\",\"kind\":\"control\",\"n\":205,\"interventions\":[{\"name\":\"docetaxel\",\"dose\":75,\"dose_unit\":\"mg/m2\",\"schedule\":\"intravenous
        every 3 weeks\"}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_interventions", "question": "8778ba8406df72f99d81", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"velotinib\",\"kind\":\"experimental\",\"n\":207,\"interventions\":[{\"name\":\"velotinib\",\"dose\":200,\"dose_unit\":\"mg\",\"schedule\":\"twice
        daily\"}]},{\"name\":\"docetaxel\",\"kind\":\"control\",\"n\":205,\"interventions\":[{\"name\":\"docetaxel\",\"dose\":75,\"dose_unit\":\"mg/m2\",\"schedule\":\"every
        3 weeks\"}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_interventions", "question": "902c421b67bc8798452a", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"torvetamab\",\"kind\":\"experimental\",\"n\":38,\"interventions\":[{\"name\":\"torvetamab\",\"dose\":null,\"dose_unit\":null,\"schedule\":\"subcutaneous
        weekly\"}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_interventions", "question": "465b6a4c6d034b5a062a", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"quenravastat
        plus pembrolizumab\",\"kind\":\"experimental\",\"n\":64,\"interventions\":[{\"name\":\"quenravastat\",\"dose\":150,\"dose_unit\":\"mg\",\"schedule\":\"orally
        once daily\"},{\"name\":\"pembrolizumab\",\"dose\":200,\"dose_unit\":\"mg\",\"schedule\":\"every
        3 weeks\"}]},{\"name\":\"FOLFOX\",\"kind\":\"historical_control\",\"n\":null,\"interventions\":[{\"name\":\"FOLFOX\",\"dose\":null,\"dose_unit\":null,\"schedule\":null}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_interventions", "question": "f880a0c054730b0e9e26", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"four
        cycles\",\"kind\":\"experimental\",\"n\":640,\"interventions\":[{\"name\":\"capecitabine\",\"dose\":1250,\"dose_unit\":\"mg/m2\",\"schedule\":\"twice
        daily on days 1-14 of each 21-day cycle for four cycles\"}]},{\"name\":\"eight
        cycles\",\"kind\":\"control\",\"n\":644,\"interventions\":[{\"name\":\"capecitabine\",\"dose\":1250,\"dose_unit\":\"mg/m2\",\"schedule\":\"twice
        daily on days 1-14 of each 21-day cycle for eight cycles\"}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_interventions", "question": "275a83dcdc718b0151a6", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"arms\":[{\"name\":\"dalmorasib\",\"kind\":\"experimental\",\"n\":48,\"interventions\":[{\"name\":\"dalmorasib\",\"dose\":40,\"dose_unit\":\"mg\",\"schedule\":\"daily\"},{\"name\":\"azacitidine\",\"dose\":75,\"dose_unit\":\"mg/m2\",\"schedule\":\"days
        1-7 of each 28-day cycle\"}]},{\"name\":\"placebo\",\"kind\":\"control\",\"n\":48,\"interventions\":[{\"name\":\"placebo\",\"dose\":null,\"dose_unit\":null,\"schedule\":null},{\"name\":\"azacitidine\",\"dose\":75,\"dose_unit\":\"mg/m2\",\"schedule\":\"days
        1-7 of each 28-day cycle\"}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
