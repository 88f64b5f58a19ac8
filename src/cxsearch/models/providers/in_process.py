"""Providers for in-process models: `local:` references and objects passed to the Python API."""

from typing import Protocol

from cxsearch.core.chat import Model, Reply, Request
from cxsearch.core.errors import CxsearchError, UsageError
from cxsearch.models.config import ModelConfig, Price
from cxsearch.models.cost import ModelPricing
from cxsearch.models.errors import ProviderError
from cxsearch.models.providers.base import Provider


class LoadableModel(Model, Protocol):
    async def load_resources(self) -> None: ...

    async def aclose(self) -> None: ...


class InProcessProvider(Provider):
    timeout = None

    def __init__(self, config: ModelConfig, model: Model) -> None:
        super().__init__(config)
        self.addresses = (f"object {id(model)}",)
        self._model = model

    async def send_request(self, request: Request, address: str) -> Reply:
        try:
            reply = await self._model.complete(request)
        except CxsearchError:
            raise
        except Exception as error:
            raise ProviderError(
                "rejected", f"{type(error).__name__}: {error}", maybe_billed=True
            ) from error
        if not isinstance(reply, Reply):
            raise ProviderError(
                "rejected", f"`complete` returned {type(reply).__name__}, not a Reply."
            )
        return reply


class LocalProvider(InProcessProvider):
    lockstep = True
    concurrency = 32  # one batch

    def __init__(self, config: ModelConfig, local_model: LoadableModel) -> None:
        super().__init__(config, local_model)
        if config.request_options:
            raise UsageError(
                f"{config.model} takes no request options. Use --temperature and --max-tokens."
            )
        self.pricing = ModelPricing(config.price or Price(input=0, output=0))
        self._local_model = local_model

    async def load_resources(self) -> None:
        await self._local_model.load_resources()
