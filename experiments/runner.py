"""The one runner: tasks in, runs out, each stored as soon as it is finished."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass, field

from .fingerprint import fingerprint, run_key
from .pools import Pool
from .store import Store
from .tasks import Run, Task
from .worker import execute

_log = logging.getLogger(__name__)


@dataclass
class Outcome:
    runs: dict[Task, Run] = field(default_factory=dict)
    computed: set[Task] = field(default_factory=set)  # the others came from the store
    failures: dict[Task, str] = field(default_factory=dict)


def run_tasks(
    tasks: list[Task],
    pool: Pool,
    store: Store | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Outcome:
    """Compute what the store lacks. A task that fails is recorded, and the others go on."""
    outcome = Outcome({task: run for task in tasks if store and (run := store.get(task))})
    # In the order of their hashes cheap and dear tasks are mixed, which makes the time left predictable.
    missing = sorted((task for task in tasks if task not in outcome.runs), key=run_key)
    if missing:
        on_progress(0, len(missing))
    for done, (task, result) in enumerate(_compute(missing, pool), 1):
        if isinstance(result, Run):
            if store:
                store.put(task, result)
            outcome.runs[task] = result
            outcome.computed.add(task)
        else:
            outcome.failures[task] = result
        on_progress(done, len(missing))
    return outcome


def _compute(tasks: list[Task], pool: Pool) -> Iterator[tuple[Task, Run | str]]:
    """Each task with its run, or with the reason why it has none."""
    waiting = deque(tasks)
    while waiting:
        suspects: list[Task] = []
        yield from _until_a_worker_dies(waiting, pool, suspects)
        if suspects:
            _log.warning("A worker died; starting new ones.")
        for suspect in suspects:  # alone, so that a task that kills its worker takes no other with it
            again: list[Task] = []
            yield from _until_a_worker_dies(deque([suspect]), pool, again)
            if again:
                yield suspect, "its worker died twice (was it out of memory?)"


def _until_a_worker_dies(
    waiting: deque[Task], pool: Pool, lost: list[Task]
) -> Iterator[tuple[Task, Run | str]]:
    """Work through `waiting`. If the pool breaks, close it, and add the tasks that it held to `lost`."""
    running: dict[Future[Run], Task] = {}
    try:
        while waiting or running:
            while waiting and len(running) < pool.window:
                running[pool.submit(execute, waiting[0], fingerprint(waiting[0].method))] = waiting[0]
                waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                try:
                    result: Run | str = future.result()
                except BrokenExecutor:
                    raise
                except Exception as error:
                    result = f"{type(error).__name__}: {error}"
                yield running.pop(future), result
    except BrokenExecutor:
        lost.extend(running.values() or [waiting.popleft()])
        pool.close()
