"""The model file: versioned JSON that holds numbers and names, and nothing that can run."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from ..algorithms import ProductUnitNetwork, TanhNetwork
from ..algorithms.epunn.factors import Factors
from ..algorithms.epunn.network import Weights
from ..algorithms.pareto.network import Scaling
from ..datasets import DataError, write_atomically
from .encoding import CategoryColumn, Encoder, NumberColumn
from .model import Model

FORMAT = "nn-repro model"
VERSION = 1


def network_as_data(network: ProductUnitNetwork | TanhNetwork) -> dict[str, Any]:
    if isinstance(network, TanhNetwork):
        parts = {"kind": "tanh", **asdict(network)}
    else:
        parts = {"kind": "product-unit", "factors": asdict(network.factors), **network.weights._asdict()}
    return json.loads(json.dumps(parts, default=np.ndarray.tolist))


def _network_from_data(data: dict[str, Any]) -> ProductUnitNetwork | TanhNetwork:
    def arrays(part: dict[str, Any]) -> dict[str, Any]:
        return {
            name: np.array(values, np.int64 if name == "column" else np.float64)
            for name, values in part.items()
        }

    if data["kind"] == "tanh":
        scalings = (Scaling(**arrays(data[name])) for name in ("input_scaling", "output_scaling"))
        return TanhNetwork(
            next(scalings), next(scalings), np.array(data["hidden_weights"]), np.array(data["output_weights"])
        )
    factors, biases, nodes = (
        Factors(**arrays(data["factors"])),
        np.array(data["biases"]),
        len(data["exponents"]),
    )
    exponents = np.reshape(data["exponents"], (nodes, len(factors.column)))
    return ProductUnitNetwork(
        factors, Weights(exponents, np.reshape(data["coefficients"], (nodes, biases.size)), biases)
    )


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def save_model(model: Model, path: Path) -> None:
    content = {
        "method": model.method,
        "target": model.target,
        "classes": model.classes,
        "columns": [asdict(column) for column in model.encoder.columns],
        "network": network_as_data(model.network),
    }
    document = {"format": FORMAT, "version": VERSION, "sha256": _checksum(content), "model": content}
    write_atomically(path, json.dumps(document, indent=1, ensure_ascii=False) + "\n")


def load_model(path: Path) -> Model:
    try:
        document = json.loads(path.read_bytes())
        if document["format"] != FORMAT:
            raise ValueError("another format")
        if document["version"] > VERSION:
            raise DataError(
                f"{path.name} has model format {document['version']}, which is newer than this release's "
                f"({VERSION}). Upgrade nn-repro."
            )
        content = document["model"]
        if document["sha256"] != _checksum(content):
            raise ValueError("another checksum")
        columns = [CategoryColumn(**c) if "levels" in c else NumberColumn(**c) for c in content["columns"]]
        network = _network_from_data(content["network"])
        return Model(content["method"], content["target"], content["classes"], Encoder(columns), network)
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(
            f"{path.name} is damaged or edited, or is no model that `repro fit` wrote."
        ) from error
