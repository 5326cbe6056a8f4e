"""Playing a run of fights, in this process or in several."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

from strikerank.errors import BadInput, StrikerankError
from strikerank.model.content import Content
from strikerank.odds.setup import Setup
from strikerank.odds.tally import Tally, play

MOST_FIGHTS = 10_000_000
_COMBATANTS_A_BATCH = 300
Pipe = Any  # its class differs on Windows


def batch_size(setup: Setup) -> int:
    return max(1, _COMBATANTS_A_BATCH // max(1, len(setup.world.creatures) + len(setup.foes)))


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it loads."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would let the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _leave_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        content = pipe.recv()
        while True:
            try:
                pipe.send(play(content, *pipe.recv()))
            except StrikerankError as error:
                pipe.send(str(error))


class Simulator:
    """With 0 workers it plays in this process. Workers start when first needed, and serve until it is closed.

    They are plain daemon processes, since an executor cannot be stopped in the middle of a batch.
    """

    def __init__(self, content: Content, workers: int = 0) -> None:
        self.content, self._count = content, workers
        self._workers: dict[Pipe, BaseProcess] = {}

    def close(self) -> None:
        while self._workers:
            pipe, worker = self._workers.popitem()
            worker.terminate()
            worker.join()
            pipe.close()

    def run(self, setup: Setup, seed: int, fights: int, start: int = 0) -> Iterator[Tally]:
        """The tally so far, after each batch, of the fights from `start` on. To cancel, close the simulator."""
        size = batch_size(setup)
        batches = (range(first, min(first + size, fights)) for first in range(start, fights, size))
        here = (play(self.content, setup, seed, each) for each in batches)
        tally = Tally()
        for part in self._shared(setup, seed, batches) if self._count else here:
            tally.add(part)
            yield tally

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        for _ in range(self._count):
            ours, theirs = spawn.Pipe()
            worker = spawn.Process(target=_work, args=(theirs,), daemon=True)
            with _ctrl_c_held():
                worker.start()
                self._workers[ours] = worker
            theirs.close()
        for pipe in self._workers:
            pipe.send(self.content)

    def _shared(self, setup: Setup, seed: int, batches: Iterator[range]) -> Iterator[Tally]:
        """Each worker has one batch at a time, so memory does not grow with the run."""
        busy: list[Pipe] = []

        def hand_out(pipe: Pipe) -> None:
            if batch := next(batches, None):
                busy.append(pipe)
                pipe.send((setup, seed, batch))

        try:
            if not self._workers:
                self._start()
            for pipe in self._workers:
                hand_out(pipe)
            while busy:
                ready: list[Pipe] = wait(busy)
                pipe = ready[0]
                if isinstance(part := pipe.recv(), str):
                    raise BadInput(part)
                busy.remove(pipe)
                hand_out(pipe)
                yield part
        except (EOFError, OSError):
            raise StrikerankError("A process that was playing the fights has stopped.") from None
        finally:
            if busy:
                self.close()  # or the next run would get these batches
