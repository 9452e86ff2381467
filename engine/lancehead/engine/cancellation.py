"""Carries the cancelling of an asyncio task over to the searches that it started."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

# Never gets a result: it is only a signal with callbacks, which is cancelled when the task is.
CALLER: ContextVar[Future[None] | None] = ContextVar("caller", default=None)


async def to_thread(
    function: Callable[_Parameters, _Result], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
) -> _Result:
    """Like `asyncio.to_thread`, but cancelling it ends the function's calls to any `Engine`, and refuses later ones."""
    caller: Future[None] = Future()
    token = CALLER.set(caller)  # the thread gets a copy of this context
    try:
        return await asyncio.to_thread(function, *args, **kwargs)
    except asyncio.CancelledError:
        caller.cancel()
        raise
    finally:
        CALLER.reset(token)
