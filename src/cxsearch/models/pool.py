"""The models of one run and their shared connections, limiters, weights and cost budget."""

from collections.abc import Callable
from typing import Any

from cxsearch.core.chat import Model, ModelCall, Role
from cxsearch.core.errors import UsageError
from cxsearch.core.imports import load_object
from cxsearch.models.client import ClientContext, ModelClient
from cxsearch.models.config import ModelConfig
from cxsearch.models.cost import CostBudget
from cxsearch.models.limiter import ConcurrencyLimiter
from cxsearch.models.providers.anthropic import AnthropicProvider
from cxsearch.models.providers.app import AppProvider
from cxsearch.models.providers.base import Provider
from cxsearch.models.providers.function import FunctionProvider
from cxsearch.models.providers.in_process import InProcessProvider, LoadableModel, LocalProvider
from cxsearch.models.providers.ollama import OllamaProvider
from cxsearch.models.providers.openai import AzureProvider, OpenAIProvider
from cxsearch.models.reference import get_origin
from cxsearch.models.retries import RetryPolicy
from cxsearch.models.secrets import SecretRedactor
from cxsearch.models.transport import HttpTransport

HTTP_PROVIDERS: dict[str, Callable[[ModelConfig, HttpTransport], Provider]] = {
    "openai": OpenAIProvider,
    "azure": AzureProvider,
    "anthropic": AnthropicProvider,
    "ollama": OllamaProvider,
    "http": AppProvider,
}


class ModelPool:
    """Creates model clients. Roles that use the same server share one concurrency limiter."""

    def __init__(
        self,
        *,
        record: Callable[[ModelCall], None],
        concurrency: int | None = None,
        max_cost: float | None = None,
        spent: float = 0,
        policy: RetryPolicy | None = None,
    ) -> None:
        self._shared = ClientContext(
            record=record,
            budget=None if max_cost is None else CostBudget(max_cost, spent),
            secrets=SecretRedactor(),
            policy=policy or RetryPolicy(),
        )
        self._concurrency = concurrency
        self._transport = HttpTransport()
        self._limiters: dict[str, ConcurrencyLimiter] = {}
        self._functions: dict[str, Any] = {}
        self._local_models: dict[str, LoadableModel] = {}

    def open_model(
        self,
        config: ModelConfig,
        role: Role,
        *,
        max_calls: int | None = None,
        override: Model | Callable[..., Any] | None = None,
    ) -> ModelClient:
        """Validate `config` and return a client for it, without contacting any server.

        `override` is a model or function from the Python API that replaces `config.model`.
        """
        provider = self._create_provider(config, override)
        self._shared.secrets.add_secrets(provider.secrets)
        server_concurrency = self._concurrency or provider.concurrency
        limiters = {
            address: self._limiters.setdefault(
                get_origin(address) or address, ConcurrencyLimiter(server_concurrency)
            )
            for address in provider.addresses
        }
        model = ModelClient(
            provider,
            config,
            role,
            context=self._shared,
            limiters=limiters,
            concurrency=self._concurrency or server_concurrency * len(limiters),
            max_calls=max_calls,
        )
        if self._shared.budget and model.estimate_cost(1, 1) is None:
            raise UsageError(
                f"--max-cost needs a price for {model.name}, and none is known. Set one in "
                f"cxsearch.yaml, in dollars per million tokens (0 if it is free): "
                f'{role}: {{model: "{model.name}", price: {{input: 0.5, output: 2}}}}'
            )
        return model

    async def aclose(self) -> None:
        await self._transport.aclose()
        for local_model in self._local_models.values():
            await local_model.aclose()

    def _create_provider(
        self, config: ModelConfig, override: Model | Callable[..., Any] | None
    ) -> Provider:
        if override is None:
            reference = config.reference
            name = reference.name
            if reference.kind in HTTP_PROVIDERS:
                return HTTP_PROVIDERS[reference.kind](config, self._transport)
            if reference.kind == "local":
                return LocalProvider(config, self._get_local_model(name))
            if name not in self._functions:
                self._functions[name] = load_object(name)
            override = self._functions[name]
        if isinstance(override, Model):
            return InProcessProvider(config, override)
        if not callable(override):
            raise UsageError(f"{config.model} must be a function or have a `complete` method.")
        return FunctionProvider(config, override, self._concurrency or FunctionProvider.concurrency)

    def _get_local_model(self, name: str) -> LoadableModel:
        from cxsearch.models.local import LocalModel

        if name not in self._local_models:
            batch_size = self._concurrency or LocalProvider.concurrency
            self._local_models[name] = LocalModel(name, batch_size=batch_size)
        return self._local_models[name]
