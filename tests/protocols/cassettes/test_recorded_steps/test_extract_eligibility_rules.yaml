interactions:
- request:
    body: '{"step": "extract_eligibility_rules", "question": "cf26b9c9b6101245b8ef",
      "turn": 0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"criteria\":[{\"kind\":\"inclusion\",\"label\":\"1.\",\"rules\":[{\"name\":\"Adult
        at consent\",\"rule\":\"Verify that the participant is aged 18 years or older
        on the day of consent.\",\"why\":\"Minors are outside the approved study population.\",\"washout\":false,\"quote\":\"Aged
        18 years or older on the day of consent.\",\"page\":3}]},{\"kind\":\"inclusion\",\"label\":\"2.\",\"rules\":[{\"name\":\"Confirmed
        metastatic soft-tissue sarcoma\",\"rule\":\"Verify that the participant has
        metastatic soft-tissue sarcoma, confirmed by histology.\",\"why\":\"A participant
        without the target disease may not benefit and would distort results.\",\"washout\":false,\"quote\":\"Metastatic
        soft-tissue sarcoma, confirmed by histology.\",\"page\":3}]},{\"kind\":\"inclusion\",\"label\":\"3.\",\"rules\":[{\"name\":\"Adequate
        neutrophil count\",\"rule\":\"Verify that the participant has neutrophils
        of at least 1.5 \u00d7 10\u2079/L.\",\"why\":\"Low neutrophils raise the risk
        of serious infection.\",\"washout\":false,\"quote\":\"Adequate marrow function:
        neutrophils of at least 1.5\",\"page\":3},{\"name\":\"Adequate haemoglobin\",\"rule\":\"Verify
        that the participant has haemoglobin of at least 9 g/dL.\",\"why\":\"Anaemia
        may worsen on treatment.\",\"washout\":false,\"quote\":\"haemoglobin of at
        least 9 g/dL\",\"page\":3}]},{\"kind\":\"exclusion\",\"label\":\"1.\",\"rules\":[{\"name\":\"Chemotherapy
        washout\",\"rule\":\"Verify that the participant has not had chemotherapy
        within 21 days before the first dose.\",\"why\":\"Recent chemotherapy adds
        toxicity and confounds results.\",\"washout\":true,\"quote\":\"Chemotherapy
        within 21 days before the first dose.\",\"page\":3}]},{\"kind\":\"exclusion\",\"label\":\"2.\",\"rules\":[{\"name\":\"No
        prolonged QTcF\",\"rule\":\"Verify that the participant does not have QTcF
        > 470 ms on the screening ECG, unless the participant has a pacemaker.\",\"why\":\"A
        prolonged QT interval raises the risk of arrhythmia.\",\"washout\":false,\"quote\":\"QTcF
        > 470 ms on the screening ECG, unless the participant has a pacemaker.\",\"page\":3}]}],\"other_rules\":[]}"}}],
        "usage": {"prompt_tokens": 1020, "completion_tokens": 481, "total_tokens":
        1501}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
