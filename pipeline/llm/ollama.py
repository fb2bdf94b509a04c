"""Ollama's own chat API. Its OpenAI-compatible one drops the start of a long prompt and says nothing."""

from typing import Any

import orjson


def to_ollama(chat: bytes) -> bytes:
    body = orjson.loads(chat)
    effort = body.get("reasoning_effort")
    return orjson.dumps(
        {
            "model": body["model"],
            "messages": [_message(message) for message in body["messages"]],
            "format": body["response_format"]["json_schema"]["schema"],
            "options": {"num_predict": body.get("max_tokens", -1)},
            "stream": False,
            "truncate": False,
            "shift": False,
            **({"think": effort != "none" and effort} if effort else {}),
        }
    )


def from_ollama(body: Any) -> Any:
    """As a chat completion. Anything but an answer is left as it is."""
    if not isinstance(body, dict) or "message" not in body:
        return body
    finish = body.get("done_reason") if body.get("done") else "length"
    usage = {"prompt_tokens": body.get("prompt_eval_count"), "completion_tokens": body.get("eval_count")}
    return {"choices": [{"message": body["message"], "finish_reason": finish}], "usage": usage}


def _message(message: dict[str, Any]) -> dict[str, Any]:
    if isinstance(message["content"], str):
        return message
    text, *images = message["content"]
    encoded = [image["image_url"]["url"].partition(",")[2] for image in images]
    return {"role": message["role"], "content": text["text"], "images": encoded}
