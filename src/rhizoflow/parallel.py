"""Threads over work that releases the interpreter: programs, torch and scikit-learn."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
Threads = int | ThreadPoolExecutor  # so many of its own, or those that other work shares


def map_in_threads(
    function: Callable[[Task], Result], tasks: Iterable[Task], threads: Threads, ahead: int = 4
) -> Iterator[Result]:
    """Results in order. Given a number, it also bounds memory, to `ahead` tasks a thread."""
    if not isinstance(threads, int):
        yield from threads.map(function, tasks)
        return
    running: deque[Future[Result]] = deque()
    with thread_pool(threads) as pool:
        for task in tasks:
            running.append(pool.submit(function, task))
            if len(running) > ahead * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        # After a signal, saving what is finished cannot wait for a task that may take minutes.
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)
