"""Protocols, methods, the runner and the store: from datasets to the files in runs/ and fronts/."""
