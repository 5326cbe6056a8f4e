"""Playing a run of fights, in this process or in several."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from threading import Thread

from strikerank.model.content import Content
from strikerank.odds.setup import Setup
from strikerank.odds.tally import Tally, play

MOST_FIGHTS = 10_000_000
_COMBATANTS_A_BATCH = 300
_content = Content()  # a worker's


def _start_work(content: bytes) -> None:
    global _content
    _content = pickle.loads(content)  # from the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_the_parent, daemon=True).start()


def _leave_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(setup: Setup, seed: int, numbers: range) -> Tally:
    return play(_content, setup, seed, numbers)


class Simulator:
    """With 0 workers it plays in this process. Workers start when first needed, and serve until it is closed."""

    def __init__(self, content: Content, workers: int = 0) -> None:
        self.content, self._workers = content, workers
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def run(self, setup: Setup, seed: int, fights: int) -> Iterator[Tally]:
        """The tally so far, after each batch. To cancel, stop asking."""
        size = max(1, _COMBATANTS_A_BATCH // max(1, len(setup.world.creatures) + len(setup.foes)))
        batches = (range(first, min(first + size, fights)) for first in range(0, fights, size))
        tally = Tally()
        for part in (
            self._shared(setup, seed, batches)
            if self._workers
            else (play(self.content, setup, seed, each) for each in batches)
        ):
            tally.add(part)
            yield tally

    def _shared(self, setup: Setup, seed: int, batches: Iterator[range]) -> Iterator[Tally]:
        """Only a few batches are out at once, so that memory does not grow with the run."""
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, spawn, _start_work, (pickle.dumps(self.content),))
        out: deque[Future[Tally]] = deque()
        try:
            while True:
                out.extend(
                    self._pool.submit(_work, setup, seed, each)
                    for each in islice(batches, 3 * self._workers - len(out))
                )
                if not out:
                    return
                yield out.popleft().result()
        finally:
            for future in out:
                future.cancel()
