"""The command line: options, progress and messages, and no science.

Commands import what is heavy only when they run, so that `repro --help` is instant.
"""

from .app import main

__all__ = ["main"]
