"""A user's model: its preprocessing, its file, and its formula."""

from .encoding import Encoder
from .latex import to_latex
from .model import Model, fit_model
from .prediction import predict_file
from .python import to_python
from .storage import load_model, save_model
from .text import to_text

__all__ = [
    "Encoder",
    "Model",
    "fit_model",
    "load_model",
    "predict_file",
    "save_model",
    "to_latex",
    "to_python",
    "to_text",
]
