"""Turns plain, blocking functions into routes that speak JSON."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import get_type_hints

import msgspec
from chess.engine import EngineTerminatedError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from lancehead.engine.cancellation import to_thread
from lancehead.errors import InputError, describe

_GONE = 499  # nobody reads it


def route(method: str, path: str, handler: Callable[..., object]) -> Route:
    """The handler runs in a thread, and its searches end if the page stops waiting.

    It is given the path's parameters, and as `body` the request's bytes or its JSON, checked against the annotation.
    """
    body_type = get_type_hints(handler).get("body")

    async def endpoint(request: Request) -> Response:
        try:
            arguments, body = dict(request.path_params), await request.body()
            if body_type:
                arguments["body"] = body if body_type is bytes else msgspec.json.decode(body, type=body_type)
            result = await _while_connected(request, partial(handler, **arguments))
        except (InputError, msgspec.MsgspecError, UnicodeError, OverflowError) as error:
            return _json({"error": describe(error)}, 400)
        except (OSError, sqlite3.Error) as error:
            return _json({"error": f"Lancehead cannot use its data folder: {describe(error)}"}, 500)
        except (ClientDisconnect, CancelledError, EngineTerminatedError):
            return Response(status_code=_GONE)
        return result if isinstance(result, Response) else _json(result)

    return Route(path, endpoint, methods=[method])


async def _while_connected(request: Request, work: Callable[[], object]) -> object:
    working, leaving = asyncio.ensure_future(to_thread(work)), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")
