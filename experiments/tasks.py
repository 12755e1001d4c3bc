"""The unit of work, and what it gives."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ..datasets import Dataset

Scores: TypeAlias = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Task:
    """One method with its parameters on one fold of one repeat."""

    dataset: Dataset
    method: str
    parameters: dict[str, Any]
    seed: int
    folds: int
    repeat: int
    fold: int

    def __str__(self) -> str:
        return f"{self.method} on {self.dataset.name}, repeat {self.repeat}, fold {self.fold}"

    def seed_for(self, *purpose: str | int) -> int:
        """A seed from --seed, the dataset, the repeat and the purpose: never from order or worker.

        A user's dataset goes without its name, so that renaming a file changes nothing.
        """
        parts = (self.seed, self.dataset.catalogue_name or "", self.repeat, *purpose)
        return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:4], "little")

    @property
    def shared_seed(self) -> int:
        """For what all methods on this fold must draw alike."""
        return self.seed_for("fold", self.fold)

    @property
    def private_seed(self) -> int:
        return self.seed_for("fold", self.fold, self.method)


@dataclass(frozen=True)
class Run:
    """A finished task: its row in runs/, and its rows in fronts/ if it has any."""

    scores: Scores
    front: list[Scores] = field(default_factory=list)
