"""`make bench`: every speed target, as a ratio measured in this one run."""

import os
import sys
from pathlib import Path

import epunn_speed
import pareto_speed
import scaling
from numba.core.codegen import get_host_cpu_features
from threadpoolctl import threadpool_limits

from repro.datasets import Sources
from repro.experiments.fingerprint import library_versions
from repro.experiments.provenance import cpu_name


def main(parts: list[str]) -> None:
    """The arguments, if any, name the parts to run: epunn, pareto, rows, cores."""
    folder = os.environ.get("REPRO_DATA_DIR")
    load = Sources(Path(folder) if folder else None).load
    widest = "AVX-512" if "+avx512f" in get_host_cpu_features() else "no AVX-512"
    print(f"{cpu_name()}, {os.cpu_count()} cores, {widest}; {library_versions('paper')}")
    with threadpool_limits(1):
        if "epunn" in parts:
            epunn_speed.run(load("balance"), whole_runs=True)
            epunn_speed.run(load("australian-card"), whole_runs=False)
        if "pareto" in parts:
            pareto_speed.run([load(name) for name in ("bupa", "sonar", "banana")])
    if "rows" in parts:
        scaling.rows()
    if "cores" in parts:
        scaling.cores()


if __name__ == "__main__":
    main(sys.argv[1:] or ["epunn", "pareto", "rows", "cores"])
