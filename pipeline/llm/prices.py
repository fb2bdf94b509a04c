"""What calls cost: the user's own prices first, then the genai-prices library's."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pipeline.llm.faults import AccountFault
from pipeline.llm.request import MOST_SEARCHES, Request
from pipeline.llm.response import Usage
from pipeline.settings import Settings, is_loopback

BATCH_SHARE = 0.5
# The pages that one search reads are billed as input.
_SEARCH_TOKENS = 30_000


@dataclass(frozen=True, slots=True)
class Rates:
    """USD for a million tokens, and for a thousand searches."""

    input: float
    cached: float
    cache_write: float
    output: float
    search: float = 0


@dataclass(frozen=True, slots=True)
class Price:
    # Each applies to prompts of more tokens than its key. Long prompts cost more a token.
    tiers: tuple[tuple[int, Rates], ...]

    def cost(self, usage: Usage) -> float:
        rates = next(rates for start, rates in reversed(self.tiers) if usage.input_tokens > start or not start)
        plain = max(usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens, 0)
        tokens = (
            plain * rates.input
            + usage.cached_tokens * rates.cached
            + usage.cache_write_tokens * rates.cache_write
            + usage.output_tokens * rates.output
        )
        return tokens / 1e6 + usage.searches * rates.search / 1e3

    def worst_case(self, request: Request) -> float:
        searches = MOST_SEARCHES if request.path == "/responses" else 0
        tokens = request.most_input_tokens + searches * _SEARCH_TOKENS
        return self.cost(Usage(tokens, 0, tokens, request.most_output_tokens, searches))


FREE = Price(((0, Rates(0, 0, 0, 0)),))


def require_price(model: str, settings: Settings) -> Price:
    """Without a price no budget can be kept, so only a server on this machine may do without."""
    if price := find_price(model, settings):
        return price
    if is_loopback(settings.model_host):
        return FREE
    raise AccountFault(
        f"No price is known for {model}, so the budget could not be kept. "
        f"Set PIPELINE_PRICES={model}=INPUT/OUTPUT, in USD for a million tokens."
    )


@cache
def find_price(model: str, settings: Settings) -> Price | None:
    return _own_prices(settings.prices).get(model) or _listed_price(model, settings)


def _own_prices(text: str) -> dict[str, Price]:
    prices = {}
    for item in filter(str.strip, text.split(",")):
        model, _, figures = item.rpartition("=")
        try:
            read, written = map(float, figures.split("/"))
            if not (model and 0 <= read < 1e6 and 0 <= written < 1e6):
                raise ValueError
        except ValueError:
            raise AccountFault(f"PIPELINE_PRICES has {item!r}. Write it as model=0.5/1.5.") from None
        prices[model.strip()] = Price(((0, Rates(read, read, read, written)),))
    return prices


def _listed_price(model: str, settings: Settings) -> Price | None:
    """The library is asked once for the rates: pricing each call through it would cost a tenth of a row's time."""
    import genai_prices

    providers: list[dict[str, Any]] = [{"provider_api_url": settings.base_url}, {"provider_id": "openai"}]
    for provider in providers:
        try:
            listed = genai_prices.calc_price(genai_prices.Usage(), model, **provider).model_price
        except LookupError:
            continue
        read, written = listed.input_mtok, listed.output_mtok
        if read is None or written is None:
            return None
        prices: list[Any] = [read, listed.cache_read_mtok or read, listed.cache_write_mtok or read, written]
        prices.append(getattr(listed, "web_searches_kcount", None) or 0)
        starts = sorted({0, *(tier.start for price in prices for tier in getattr(price, "tiers", ()))})
        return Price(tuple((start, Rates(*(_rate_from(start, price) for price in prices))) for start in starts))
    return None


def _rate_from(start: int, price: Any) -> float:
    reached = [tier.price for tier in getattr(price, "tiers", ()) if tier.start <= start]
    return float(reached[-1] if reached else getattr(price, "base", price))
