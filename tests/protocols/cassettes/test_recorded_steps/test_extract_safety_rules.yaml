interactions:
- request:
    body: '{"step": "extract_safety_rules", "question": "b49aca1ca2c3d6479084", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"rules\":[{\"name\":\"Serious adverse event reporting\",\"rule\":\"Verify
        that the investigator reports each serious adverse event to the sponsor within
        24 hours of learning of it.\",\"why\":\"Late reports delay action to protect
        participants.\",\"washout\":false,\"quote\":\"The investigator reports each
        serious adverse event to the sponsor within 24 hours of learning of it.\",\"page\":5},{\"name\":\"Hold
        for Grade 3 diarrhoea\",\"rule\":\"Verify that, for Grade 3 diarrhoea, zelotinib
        is held and loperamide 4 mg is given.\",\"why\":\"Continued dosing can worsen
        diarrhoea and cause dehydration.\",\"washout\":false,\"quote\":\"For Grade
        3 diarrhoea, hold zelotinib and give loperamide 4 mg.\",\"page\":5},{\"name\":\"Restart
        after diarrhoea\",\"rule\":\"Verify that zelotinib held for Grade 3 diarrhoea
        is resumed at 100 mg once the diarrhoea is Grade 1.\",\"why\":\"Restarting
        too early or too high can bring the diarrhoea back.\",\"washout\":false,\"quote\":\"Resume
        at 100 mg once it is Grade 1.\",\"page\":5}]}"}}], "usage": {"prompt_tokens":
        806, "completion_tokens": 240, "total_tokens": 1046}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
