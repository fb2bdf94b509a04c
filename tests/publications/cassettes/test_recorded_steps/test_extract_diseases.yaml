interactions:
- request:
    body: '{"step": "extract_diseases", "question": "f7079366639c5351b80d", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"non-small
        cell lung cancer\",\"subtype\":null,\"extents\":[\"metastatic\"],\"stages\":[\"IV\"],\"biomarkers\":[{\"name\":\"MET\",\"status\":\"amplification\"}],\"treatment_settings\":[\"previously_treated\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_diseases", "question": "842f6b8624ac6bed2baa", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"non-small
        cell lung cancer\",\"subtype\":null,\"extents\":[\"metastatic\"],\"stages\":[],\"biomarkers\":[{\"name\":\"MET\",\"status\":\"amplification\"}],\"treatment_settings\":[\"previously_treated\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_diseases", "question": "39a6eef54604e2d67cfa", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"multiple
        myeloma\",\"subtype\":null,\"extents\":[\"recurrent\"],\"stages\":[],\"biomarkers\":[],\"treatment_settings\":[\"previously_treated\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_diseases", "question": "d18d82a5a4258c3e330c", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"biliary
        tract cancer\",\"subtype\":null,\"extents\":[\"unresectable\",\"metastatic\"],\"stages\":[],\"biomarkers\":[],\"treatment_settings\":[\"previously_treated\"]},{\"name\":\"urothelial
        carcinoma\",\"subtype\":null,\"extents\":[\"unresectable\",\"metastatic\"],\"stages\":[],\"biomarkers\":[],\"treatment_settings\":[\"previously_treated\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_diseases", "question": "54e6b4b424dae2bbab7e", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"rectal
        cancer\",\"subtype\":\"adenocarcinoma\",\"extents\":[\"localized\"],\"stages\":[\"II\"],\"biomarkers\":[],\"treatment_settings\":[\"adjuvant\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_diseases", "question": "fd9442cffe90a86e9826", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"patient_population_diseases\":[{\"name\":\"acute
        myeloid leukemia\",\"subtype\":null,\"extents\":[],\"stages\":[],\"biomarkers\":[],\"treatment_settings\":[\"first_line\"]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
