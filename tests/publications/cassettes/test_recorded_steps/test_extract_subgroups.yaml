interactions:
- request:
    body: '{"step": "extract_subgroups", "question": "eefddfdebda59bb63a50", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Adults
        with stage IV MET-amplified non-small-cell lung cancer and one previous line
        of platinum-based chemotherapy\",\"subgroups\":[{\"name\":\"brain metastases\",\"kind\":\"disease\",\"n\":null,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"PFS\"]}],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_subgroups", "question": "30df8bc9c246166fbaf2", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Metastatic
        MET-amplified non-small-cell lung cancer receiving second-line treatment\",\"subgroups\":[],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_subgroups", "question": "e32f91f8f28b68b91424", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Relapsed
        or refractory multiple myeloma after at least three prior lines of therapy,
        including a proteasome inhibitor and an anti-CD38 antibody\",\"subgroups\":[{\"name\":\"10
        mg\",\"kind\":\"dose_cohort\",\"n\":9,\"dose\":10,\"dose_unit\":\"mg\",\"endpoints\":[\"ORR\"]},{\"name\":\"30
        mg\",\"kind\":\"dose_cohort\",\"n\":21,\"dose\":30,\"dose_unit\":\"mg\",\"endpoints\":[\"ORR\"]},{\"name\":\"60
        mg\",\"kind\":\"dose_cohort\",\"n\":8,\"dose\":60,\"dose_unit\":\"mg\",\"endpoints\":[\"safety\",\"ORR\"]}],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_subgroups", "question": "adba0bc47480a4007678", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Previously
        treated, unresectable or metastatic biliary tract cancer or urothelial carcinoma\",\"subgroups\":[{\"name\":\"biliary
        tract cancer\",\"kind\":\"disease\",\"n\":29,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"ORR\",\"OS\"]},{\"name\":\"urothelial
        carcinoma\",\"kind\":\"disease\",\"n\":35,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"ORR\"]},{\"name\":\"urothelial
        carcinoma \u2192 FGFR3-altered\",\"kind\":\"biomarker\",\"n\":11,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"ORR\"]},{\"name\":\"urothelial
        carcinoma \u2192 FGFR3 wild-type\",\"kind\":\"biomarker\",\"n\":24,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"ORR\"]}],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_subgroups", "question": "ae1b5d53524223ef3da9", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Resected
        stage II rectal adenocarcinoma\",\"subgroups\":[],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_subgroups", "question": "a224b483791cb9b7f21d", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"overall_population\":\"Patients
        aged 75 years or older with newly diagnosed, untreated acute myeloid leukemia\",\"subgroups\":[{\"name\":\"TP53
        mutation\",\"kind\":\"biomarker\",\"n\":null,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"OS\"]},{\"name\":\"no
        TP53 mutation\",\"kind\":\"biomarker\",\"n\":null,\"dose\":null,\"dose_unit\":null,\"endpoints\":[\"OS\"]}],\"baseline_subgroup\":null}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
