"""Runs mcmc, and hands its graphs to the peers."""

import csv
import itertools
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import igraph
import networkit

WORK = Path(os.environ["MCMC_WORK"])
NETWORKS = Path(os.environ["MCMC_NETWORKS"]) if os.environ.get("MCMC_NETWORKS") else None
_folders = itertools.count()

networkit.setNumberOfThreads(1)


def mcmc(*args):
    """Returns a command's JSON result, with its wall time added as "seconds"."""
    start = time.perf_counter()
    done = subprocess.run([WORK / "mcmc", *map(str, args), "--json", "--quiet"], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 3):
        sys.exit(f"mcmc {args}: {done.stderr}")
    return json.loads(done.stdout) | {"seconds": seconds}


def folder():
    return WORK / f"run-{next(_folders)}"


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def networks():
    """Returns the paths of the real networks, or none if they are not at hand."""
    return [NETWORKS / row["file"] for row in table(NETWORKS / "expected.tsv")] if NETWORKS else []


def as_matrix(*source, steps=1, form="mtx"):
    """Writes the graph that a source gives after some uniform steps, and returns its path."""
    out = folder()
    mcmc("sample", *source, "--undirected", "--seed", 1, "--replicas", 1, "--samples", 1,
         "--burn-in", 0, "--thin", steps, "--graphs", form, "--out", out)
    return out / "graphs" / f"000000.{form}"


def read_matrix(path):
    """Returns the number of vertices and the edges of a Matrix Market file that mcmc wrote."""
    with open(path) as file:
        next(file)
        n = int(next(file).split()[0])
        return n, [(int(u) - 1, int(v) - 1) for u, v in map(str.split, file)]


def to_igraph(n, edges):
    return igraph.Graph(n=n, edges=edges)


def to_networkit(n, edges):
    graph = networkit.Graph(n)
    for u, v in edges:
        graph.addEdge(u, v)
    return graph


def run_sections(sections):
    """Runs the functions named on the command line, or all of them."""
    known = {section.__name__: section for section in sections}
    for name in sys.argv[1:] or known:
        if name not in known:
            sys.exit(f"unknown section {name!r}: choose from {', '.join(known)}")
        print(f"\n{name}: {known[name].__doc__}\n", flush=True)
        known[name]()
