import asyncio
import threading
from concurrent.futures import CancelledError

import chess
import pytest
from chess.engine import Limit

from lancehead import Engine, to_thread

QUICK, LONG = Limit(depth=4), Limit(time=30)


@pytest.fixture
def engine():
    with Engine(timeout=5) as engine:
        yield engine


async def cancel_soon(call):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(call, 0.05)


def test_a_cancelled_call_frees_the_engine(engine):
    async def main():
        await cancel_soon(to_thread(engine.analyse, chess.Board(), LONG))
        engine.ping()
        return await to_thread(engine.analyse, chess.Board(), QUICK)

    assert asyncio.run(main())["depth"] == QUICK.depth


def test_a_cancelled_function_gets_no_half_result_and_no_further_search(engine):
    outcomes = []

    def persist():
        for _ in range(2):
            try:
                outcomes.append(engine.play(chess.Board(), LONG))
            except CancelledError:
                outcomes.append("cancelled")

    asyncio.run(cancel_soon(to_thread(persist)))
    assert outcomes == ["cancelled"] * 2


def test_cancelling_a_call_that_waits_its_turn_spares_the_running_one(engine):
    async def main():
        running = asyncio.create_task(to_thread(engine.analyse, chess.Board(), Limit(time=0.5)))
        while not engine._is_searching:
            await asyncio.sleep(0.005)
        await cancel_soon(to_thread(engine.play, chess.Board(), LONG))
        info = await running
        engine.ping()
        return info

    assert asyncio.run(main())["time"] > 0.3


def test_an_analysis_is_read_without_blocking_the_loop(engine):
    async def main():
        with await to_thread(engine.analysis, chess.Board(), QUICK) as analysis:
            return [info["depth"] async for info in analysis]

    assert asyncio.run(main()) == [1, 2, 3, 4]


def test_ping_gives_up_on_another_threads_search(engine):
    engine.timeout = 0
    (busy := threading.Thread(target=engine.play, args=(chess.Board(), Limit(time=0.5)))).start()
    with pytest.raises(TimeoutError, match="busy"):
        while busy.is_alive():
            engine.ping()
            busy.join(0.005)
    busy.join()
    engine.ping()
