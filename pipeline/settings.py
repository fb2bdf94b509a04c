"""Settings, from the environment or a `.env` file in the working folder."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

from services.errors import PipelineError

_URL = r"^https?://[^/\s]+"


def _variable(name: str) -> str:
    return name.upper() if name.startswith(("database_", "openai_", "ncbi_")) else f"PIPELINE_{name.upper()}"


class Settings(BaseModel):
    """A field `x` is set by PIPELINE_X; the database's, OpenAI's and NCBI's variables go by their usual names."""

    model_config = ConfigDict(frozen=True, alias_generator=_variable, validate_by_name=True, allow_inf_nan=False)

    database_url: SecretStr | None = Field(
        default=None, description="A PostgreSQL database, in place of the private one."
    )
    home: Path = Field(default=Path("~/.pipeline"), description="Where the private database lives.")

    openai_api_key: SecretStr | None = Field(default=None, description="The key for OpenAI or a compatible server.")
    openai_base_url: str | None = Field(
        default=None,
        pattern=_URL,
        description="A compatible server, such as http://localhost:11434/v1.",
    )
    model: str | None = Field(default=None, description="One model for every tier.")
    small_model: str = Field(default="gpt-6-luna", description="The model of the small tier.")
    standard_model: str = Field(default="gpt-6.1-terra", description="The model of the standard tier.")
    reasoning_model: str = Field(default="gpt-6.1-terra", description="The model of the reasoning tier.")
    prices: str = Field(
        default="", description="USD for a million tokens, as `model=input/output`, separated by commas."
    )
    daily_budget: float = Field(default=25, ge=0, description="The most USD that all commands may spend in a UTC day.")

    concurrency: int | None = Field(default=None, gt=0, description="Calls in flight for each process.")
    call_timeout: float = Field(default=600, gt=0, description="Seconds to wait for an answer.")
    retry_wait: float = Field(
        default=1, ge=0, description="Seconds before the first retry of a call; it doubles each time."
    )
    batch_interval: float = Field(default=600, ge=0, description="Seconds that a worker gathers rows between batches.")
    fetch_schedule: str = Field(
        default="17 3 * * *",
        pattern=r"^[\d*,/-]+( [\d*,/-]+){4,5}$",
        description="When workers fetch what is new for the searches that are kept current, as a cron line.",
    )
    stall_timeout: float = Field(
        default=20, gt=0, description="Seconds without a heartbeat until a worker's rows are taken."
    )

    web_password: SecretStr | None = Field(
        default=None, description="The password of `pipeline web`, which it needs on any address but loopback."
    )

    ncbi_api_key: SecretStr | None = Field(default=None, description="Raises PubMed's limit to 10 requests a second.")
    pubmed_url: str = Field(
        default="https://eutils.ncbi.nlm.nih.gov/entrez/eutils", pattern=_URL, description="NCBI's E-utilities."
    )
    europepmc_url: str = Field(
        default="https://www.ebi.ac.uk/europepmc/webservices/rest", pattern=_URL, description="Europe PMC's REST API."
    )
    trials_url: str = Field(
        default="https://clinicaltrials.gov/api/v2", pattern=_URL, description="ClinicalTrials.gov's API."
    )

    @field_validator("openai_base_url")
    @classmethod
    def _has_an_address(cls, url: str | None) -> str | None:
        # Reading the port raises when it is no port.
        if url and (not urlsplit(url).hostname or urlsplit(url).port == 0):
            raise ValueError("it names no server")
        return url

    @classmethod
    def load(cls) -> "Settings":
        try:
            return cls.model_validate(environment(), by_name=False)
        except ValidationError as error:
            problems = "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())
            raise PipelineError(f"Correct this in the environment or in .env. {problems}") from None

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def api_key(self) -> str | None:
        return self.openai_api_key.get_secret_value().strip() if self.openai_api_key else None

    @property
    def base_url(self) -> str:
        return self.openai_base_url or "https://api.openai.com/v1"

    @property
    def model_host(self) -> str:
        return urlsplit(self.base_url).hostname or ""


def environment() -> dict[str, Any]:
    """The variables that have a value. The environment wins over `.env`."""
    return {name: value for name, value in (dotenv_values(".env", encoding="utf-8-sig") | os.environ).items() if value}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
