interactions:
- request:
    body: '{"step": "extract_dose_evidence", "question": "22c517bcadf28fad5055", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"fixed\",\"evidence_quote\":\"oral
        velotinib 200 mg twice daily\",\"single_dose\":200,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg\",\"frequency\":\"twice
        daily\",\"confidence\":0.99},{\"intervention\":2,\"context_type\":\"fixed\",\"evidence_quote\":\"intravenous
        docetaxel 75 mg/m2 every 3 weeks\",\"single_dose\":75,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"every
        3 weeks\",\"confidence\":0.99}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_dose_evidence", "question": "0c00a7c2b5fd5ff8284d", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"fixed\",\"evidence_quote\":\"velotinib
        200 mg twice daily\",\"single_dose\":200,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg\",\"frequency\":\"twice
        daily\",\"confidence\":0.98},{\"intervention\":2,\"context_type\":\"fixed\",\"evidence_quote\":\"docetaxel
        75 mg/m2 every 3 weeks\",\"single_dose\":75,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"every
        3 weeks\",\"confidence\":0.98}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_dose_evidence", "question": "492acadc2decd57f679f", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"escalation\",\"evidence_quote\":\"received
        subcutaneous torvetamab at 10 mg, 30 mg or 60 mg weekly\",\"single_dose\":null,\"dose_min\":10,\"dose_max\":60,\"mtd\":null,\"rp2d\":30,\"units\":\"mg\",\"frequency\":\"weekly\",\"confidence\":0.99}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_dose_evidence", "question": "a3f6d9250a1b413735a9", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"fixed\",\"evidence_quote\":\"quenravastat
        150 mg orally once daily\",\"single_dose\":150,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg\",\"frequency\":\"once
        daily\",\"confidence\":0.98},{\"intervention\":2,\"context_type\":\"fixed\",\"evidence_quote\":\"pembrolizumab
        200 mg every 3 weeks\",\"single_dose\":200,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg\",\"frequency\":\"every
        3 weeks\",\"confidence\":0.98},{\"intervention\":3,\"context_type\":\"not_stated\",\"evidence_quote\":null,\"single_dose\":null,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":null,\"frequency\":null,\"confidence\":0.98}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_dose_evidence", "question": "60323ba4989a425ab9d4", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"fixed\",\"evidence_quote\":\"dalmorasib
        40 mg daily\",\"single_dose\":40,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg\",\"frequency\":\"daily\",\"confidence\":0.98},{\"intervention\":2,\"context_type\":\"fixed\",\"evidence_quote\":\"azacitidine
        75 mg/m2 on days 1-7 of each 28-day cycle\",\"single_dose\":75,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"days
        1-7 of each 28-day cycle\",\"confidence\":0.98},{\"intervention\":3,\"context_type\":\"not_stated\",\"evidence_quote\":null,\"single_dose\":null,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":null,\"frequency\":null,\"confidence\":0.98},{\"intervention\":4,\"context_type\":\"fixed\",\"evidence_quote\":\"azacitidine
        75 mg/m2 on days 1-7 of each 28-day cycle\",\"single_dose\":75,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"days
        1-7 of each 28-day cycle\",\"confidence\":0.98}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_dose_evidence", "question": "2e80b0fd5790c21cde02", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"doses\":[{\"intervention\":1,\"context_type\":\"fixed\",\"evidence_quote\":\"capecitabine
        1250 mg/m2 twice daily on days 1-14 of each 21-day cycle\",\"single_dose\":1250,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"twice
        daily on days 1-14 of each 21-day cycle\",\"confidence\":0.99},{\"intervention\":2,\"context_type\":\"fixed\",\"evidence_quote\":\"capecitabine
        1250 mg/m2 twice daily on days 1-14 of each 21-day cycle\",\"single_dose\":1250,\"dose_min\":null,\"dose_max\":null,\"mtd\":null,\"rp2d\":null,\"units\":\"mg/m2\",\"frequency\":\"twice
        daily on days 1-14 of each 21-day cycle\",\"confidence\":0.99}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
