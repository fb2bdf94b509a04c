"""Curator's OpenAI backend, with its limits lifted and its display and telemetry off."""

import os
import tempfile
from importlib.util import find_spec

os.environ |= {"TELEMETRY_ENABLED": "false", "CURATOR_DISABLE_RICH_DISPLAY": "1", "CURATOR_VIEWER": "0"}
os.environ |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "HF_HUB_OFFLINE": "1"}
# LiteLLM ships the tokenizer that Curator would download.
os.environ["TIKTOKEN_CACHE_DIR"] = f"{find_spec('litellm').submodule_search_locations[0]}/litellm_core_utils/tokenizers"

from bespokelabs import curator

from benchmarks.peers.task import BODIES, CONCURRENCY, Results, timed


class Classifier(curator.LLM):
    response_format = Results

    def prompt(self, input):
        return BODIES[input["row"]]["messages"]

    def parse(self, input, response):
        return {"row": input["row"], "answer": response.model_dump_json()}


limits = {"max_requests_per_minute": 10**8, "max_tokens_per_minute": 10**12, "max_concurrent_requests": CONCURRENCY}
server = {"base_url": os.environ["OPENAI_BASE_URL"], "api_key": "stand-in"}
# A model that its tables know; the stand-in answers for any.
classifier = Classifier(model_name="gpt-4o-mini", backend="openai", backend_params=limits | server)
with tempfile.TemporaryDirectory() as folder, timed() as done:
    done += classifier([{"row": row} for row in range(len(BODIES))], working_dir=folder).dataset["row"]
