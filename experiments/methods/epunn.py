"""The product-unit presets."""

from ...algorithms import EPUNNClassifier
from ..tasks import Run, Task
from .common import accuracy, encoded_split, scores_on_test


def run(task: Task) -> Run:
    train, test = encoded_split(task)
    model = EPUNNClassifier(task.method, random_state=task.private_seed, **task.parameters).fit(*train)
    return Run(
        {
            "train_accuracy": accuracy(train.target, model.predict(train.inputs)),
            **scores_on_test(test.target, model.predict(test.inputs)),
            "connections": model.network_.connections,
            "nodes": model.network_.nodes,
            "max_nodes": model.max_nodes_,
            "generations": model.generations_,
            "stop_reason": model.stop_reason_,
        }
    )
