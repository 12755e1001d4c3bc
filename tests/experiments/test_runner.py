import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from repro.datasets import Sources, write_atomically
from repro.experiments.plan import plan
from repro.experiments.pools import LocalPool
from repro.experiments.runner import run_tasks
from repro.experiments.store import Store
from repro.experiments.tasks import Run
from support.commands import copy_of_the_code, edit, stored_runs

TASKS = plan(Sources().load("balance"), ["majority"], seed=0, repeats=1, folds=6)[0].tasks()
PRINT_RUN_KEYS = """
import json
from repro.datasets import Sources
from repro.experiments.fingerprint import run_key
from repro.experiments.plan import plan

experiments = plan(Sources().load("balance"), ["paper", "best", "spherical", "mobj", "svm"], 0, 1, 2)
print(json.dumps({one.method: run_key(one.task(0, 0)) for one in experiments}))
"""


class FaultyPool(LocalPool):
    """Real workers, in which fold 1 raises and fold 4 kills its process."""

    def submit(self, function, task, fingerprint):
        def faulty(fold):
            if fold == 4:
                os._exit(1)
            return Run({"score": 1 / (fold - 1)})

        return super().submit(faulty, task.fold)


def test_failing_and_fatal_tasks_take_no_other_with_them(tmp_path):
    store = Store(tmp_path)
    with closing(FaultyPool(2)) as pool:
        outcome = run_tasks(TASKS, pool, store)
    assert {task.fold: reason.split()[0] for task, reason in outcome.failures.items()} == {
        1: "ZeroDivisionError:",
        4: "its",
    }
    assert [task.fold for task in TASKS if store.get(task)] == [0, 2, 3, 5]


@pytest.mark.parametrize(
    "damage", [lambda text: text[:30], lambda text: "", lambda text: text.replace("0.5", "0.6")]
)
def test_a_damaged_stored_run_is_not_used(tmp_path, damage):
    store = Store(tmp_path / ".store")
    store.put(TASKS[0], Run({"score": 0.5}))
    assert store.get(TASKS[0]) == Run({"score": 0.5})
    assert Store(tmp_path / ".store", fresh=True).get(TASKS[0]) is None
    (path,) = stored_runs(tmp_path)
    path.write_text(damage(path.read_text()))
    assert store.get(TASKS[0]) is None


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "a.csv", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"a\.csv"):
        write_atomically(tmp_path / "a.csv", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.csv": "old"}


def test_an_edit_invalidates_the_methods_that_it_can_affect_and_no_others(tmp_path):
    env, code = os.environ | copy_of_the_code(tmp_path), tmp_path / "repro"
    known = {}

    def changed():
        now = json.loads(subprocess.check_output([sys.executable, "-c", PRINT_RUN_KEYS], env=env))
        names = [name for name in now if now[name] != known.get(name)]
        known.update(now)
        return names

    changed()
    edit(code / "reporting/verdicts.py", "Margin(2.5", "Margin(9.5")
    edit(code / "algorithms/epunn/settings.py", '"""The', '# A comment.\n"""Other words. The')
    assert changed() == []
    edit(code / "algorithms/pareto/solvers/ellipsoid.py", "_CUTS_PER_CALL = 5", "_CUTS_PER_CALL = 6")
    edit(code / "algorithms/epunn/best/committee.py", "COMMITTEE = 5", "COMMITTEE = 3")
    assert changed() == ["best", "mobj"]
    edit(code / "algorithms/epunn/evolution.py", "ranking[:TOP]", "ranking[TOP:]")
    assert changed() == ["paper", "best"]
    edit(code / "algorithms/numerics/elementary.py", "LN_2 = 0.69", "LN_2 = 0.59")
    assert changed() == ["paper", "best", "spherical", "mobj"]
