"""One line of progress on standard error, for long runs on a terminal."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0
TICK_SECONDS = 0.2
CLEAR_LINE = "\r\x1b[K"


def is_watched() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


@contextmanager
def progress(label: str, percent: Callable[[], float | None]) -> Iterator[None]:
    if not is_watched():
        yield
        return
    started, finished = time.monotonic(), threading.Event()

    def draw() -> None:
        if finished.wait(QUIET_SECONDS):
            return
        while not finished.is_set():
            done = percent()
            share = "" if done is None else f", this query {done:.0f}% done"
            print(
                f"{CLEAR_LINE}{label}: {time.monotonic() - started:.0f} s{share}", end="", file=sys.stderr, flush=True
            )
            finished.wait(TICK_SECONDS)
        print(CLEAR_LINE, end="", file=sys.stderr, flush=True)

    painter = threading.Thread(target=draw, daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()
