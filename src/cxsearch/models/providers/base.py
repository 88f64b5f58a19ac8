"""The interface between `ModelClient` and a provider."""

from abc import ABC, abstractmethod

from cxsearch.core.chat import Reply, Request
from cxsearch.models.config import ModelConfig
from cxsearch.models.cost import ModelPricing

MIN_OUTPUT_TOKENS = 1024  # API models are more verbose than local ones; unused tokens are free


class Provider(ABC):
    is_app = False
    stateful = False  # keeps state for each conversation
    sends_system = True  # False if the provider has its own system prompt
    takes_tools = True  # False if tool schemas cannot be sent
    lockstep = False  # replies depend on which requests are batched together
    concurrency = 8  # default, per address
    timeout: float | None = 120
    auth_hint = "Check its credentials, then resume the run."
    not_found_hint = "Check the URL."
    unreachable_hint = "Check the URL and that the server is running."

    def __init__(self, config: ModelConfig) -> None:
        self.name = config.model
        self.addresses: tuple[str, ...] = (config.model,)
        self.secrets: tuple[str, ...] = ()
        self.pricing = ModelPricing(config.price)
        self.fixed_max_tokens = config.max_tokens  # configured by the user; never adjusted
        self.notes: list[str] = []

    async def load_resources(self) -> None:  # noqa: B027
        """Load the libraries or weights that the first call needs."""

    def choose_max_tokens(self, request: Request) -> int | None:
        """Return the output limit to send when `fixed_max_tokens` is not set."""
        return request.max_tokens

    def can_retry(self, request: Request) -> bool:
        """Return whether `request` can be sent again after the server may have received it."""
        return True

    @abstractmethod
    async def send_request(self, request: Request, address: str) -> Reply:
        """Make one attempt. Return the unsanitized reply or raise `ProviderError`."""
