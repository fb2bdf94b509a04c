interactions:
- request:
    body: '{"step": "read_protocol_pages", "question": "f51ac2bcf405d5d56c5e", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"legible\":true,\"printed_page\":null,\"header_and_footer\":\"\",\"text\":\"Schedule
        of Activities\",\"footnotes\":[],\"schedules\":[{\"title\":\"Schedule of Activities\",\"captions\":[\"Visit\",\"Week\",\"Window
        (days)\"],\"labels_end\":0.231,\"columns\":[{\"key\":\"V1\",\"header\":[\"V1\",\"1\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V2\",\"header\":[\"V2\",\"2\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V3\",\"header\":[\"V3\",\"3\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V4\",\"header\":[\"V4\",\"4\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V5\",\"header\":[\"V5\",\"5\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V6\",\"header\":[\"V6\",\"6\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V7\",\"header\":[\"V7\",\"7\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V8\",\"header\":[\"V8\",\"8\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V9\",\"header\":[\"V9\",\"9\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V10\",\"header\":[\"V10\",\"10\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V11\",\"header\":[\"V11\",\"11\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V12\",\"header\":[\"V12\",\"12\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V13\",\"header\":[\"V13\",\"13\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V14\",\"header\":[\"V14\",\"14\",\"\u00b12\"],\"footnotes\":[]}],\"rows\":[{\"name\":\"Body
        weight\",\"section\":null,\"note\":null,\"footnotes\":[],\"marks\":[\"V1\",\"V2\",\"V4\",\"V6\",\"V8\",\"V10\",\"V12\",\"V14\"],\"entries\":[]},{\"name\":\"Urine
        sample\",\"section\":null,\"note\":null,\"footnotes\":[],\"marks\":[\"V1\",\"V7\",\"V8\",\"V14\"],\"entries\":[]}]}]}"}}],
        "usage": {"prompt_tokens": 1234, "completion_tokens": 309, "total_tokens":
        1543}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"step": "read_protocol_pages", "question": "8460145760ec5bcb672f", "turn":
      0}'
    headers: {}
    method: POST
    uri: http://localhost/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "model-written", "choices":
        [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content":
        "{\"legible\":true,\"printed_page\":null,\"header_and_footer\":\"\",\"text\":\"Schedule
        of Activities\",\"footnotes\":[],\"schedules\":[{\"title\":\"Schedule of Activities\",\"captions\":[\"Visit\",\"Week\",\"Window
        (days)\"],\"labels_end\":0.231,\"columns\":[{\"key\":\"V1\",\"header\":[\"V1\",\"1\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V2\",\"header\":[\"V2\",\"2\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V3\",\"header\":[\"V3\",\"3\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V4\",\"header\":[\"V4\",\"4\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V5\",\"header\":[\"V5\",\"5\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V6\",\"header\":[\"V6\",\"6\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V7\",\"header\":[\"V7\",\"7\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V8\",\"header\":[\"V8\",\"8\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V9\",\"header\":[\"V9\",\"9\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V10\",\"header\":[\"V10\",\"10\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V11\",\"header\":[\"V11\",\"11\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V12\",\"header\":[\"V12\",\"12\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V13\",\"header\":[\"V13\",\"13\",\"\u00b12\"],\"footnotes\":[]},{\"key\":\"V14\",\"header\":[\"V14\",\"14\",\"\u00b14\"],\"footnotes\":[]}],\"rows\":[{\"name\":\"Diary
        review\",\"section\":null,\"note\":null,\"footnotes\":[],\"marks\":[\"V3\",\"V5\",\"V9\",\"V11\",\"V13\"],\"entries\":[]},{\"name\":\"Hearing
        test\",\"section\":null,\"note\":null,\"footnotes\":[],\"marks\":[\"V2\",\"V13\"],\"entries\":[]}]}]}"}}],
        "usage": {"prompt_tokens": 1234, "completion_tokens": 303, "total_tokens":
        1537}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
