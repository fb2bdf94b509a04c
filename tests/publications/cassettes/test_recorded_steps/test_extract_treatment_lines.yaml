interactions:
- request:
    body: '{"step": "extract_treatment_lines", "question": "11759061787bce92aa44",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1,2],\"evidence_quote\":\"Adults
        with stage IV MET-amplified NSCLC and one previous line of platinum-based
        chemotherapy\",\"treatment_lines\":[\"2L\"],\"min_prior_lines\":1,\"max_prior_lines\":1,\"median_prior_lines\":null,\"prior_therapies\":[{\"therapy_class\":\"platinum\",\"exposure\":\"all\",\"refractory\":false}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_treatment_lines", "question": "2ad2a5096d586916a15f",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1],\"evidence_quote\":\"38
        patients had been treated (median of 5 prior lines)\",\"treatment_lines\":[\"4L+\"],\"min_prior_lines\":3,\"max_prior_lines\":null,\"median_prior_lines\":5,\"prior_therapies\":[{\"therapy_class\":\"immunomodulator_or_proteasome_inhibitor\",\"exposure\":\"all\",\"refractory\":false},{\"therapy_class\":\"anti_cd20_or_cd38\",\"exposure\":\"all\",\"refractory\":false}]},{\"subgroups\":[2,3,4],\"evidence_quote\":\"patients
        with relapsed or refractory multiple myeloma and at least three prior lines
        of therapy, including a proteasome inhibitor and an anti-CD38 antibody\",\"treatment_lines\":[\"4L+\"],\"min_prior_lines\":3,\"max_prior_lines\":null,\"median_prior_lines\":null,\"prior_therapies\":[{\"therapy_class\":\"immunomodulator_or_proteasome_inhibitor\",\"exposure\":\"all\",\"refractory\":false},{\"therapy_class\":\"anti_cd20_or_cd38\",\"exposure\":\"all\",\"refractory\":false}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_treatment_lines", "question": "ef9d628aa620df19580c",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1],\"evidence_quote\":\"a
        phase III trial of second-line velotinib in metastatic MET-amplified non-small-cell
        lung cancer\",\"treatment_lines\":[\"2L\"],\"min_prior_lines\":1,\"max_prior_lines\":1,\"median_prior_lines\":null,\"prior_therapies\":[]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_treatment_lines", "question": "3ff49b7b763341fc20f9",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1,2,3,4,5],\"evidence_quote\":\"Patients
        with previously treated, unresectable or metastatic biliary tract cancer or
        urothelial carcinoma\",\"treatment_lines\":[\"2L+\"],\"min_prior_lines\":1,\"max_prior_lines\":null,\"median_prior_lines\":null,\"prior_therapies\":[]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_treatment_lines", "question": "b799fac6f093954f8c48",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1],\"evidence_quote\":\"After
        resection of stage II rectal adenocarcinoma, 1,284 patients were randomly
        assigned to four cycles (n=640) or eight cycles (n=644) of capecitabine\",\"treatment_lines\":[\"adjuvant\"],\"min_prior_lines\":null,\"max_prior_lines\":null,\"median_prior_lines\":null,\"prior_therapies\":[{\"therapy_class\":\"surgery\",\"exposure\":\"all\",\"refractory\":false}]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "extract_treatment_lines", "question": "a5720593a678dec0223d",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"model": "model-written", "choices": [{"index": 0, "finish_reason":
        "stop", "message": {"role": "assistant", "content": "{\"contexts\":[{\"subgroups\":[1,2,3],\"evidence_quote\":\"We
        asked whether dalmorasib adds to azacitidine in patients aged 75 years or
        older with newly diagnosed acute myeloid leukemia.\",\"treatment_lines\":[\"1L\"],\"min_prior_lines\":0,\"max_prior_lines\":0,\"median_prior_lines\":null,\"prior_therapies\":[]}]}"}}]}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
