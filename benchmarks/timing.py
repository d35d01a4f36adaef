"""Measuring and reporting."""

import gc
import os
import subprocess
import sys
import time
from statistics import median

import psutil

BLASTMAP = (sys.executable, "-m", "blastmap")


def seconds(work):
    gc.collect()
    start = time.perf_counter()
    kept = work()
    taken = time.perf_counter() - start
    del kept
    return taken


def process(*command):
    """The seconds that a whole process takes, and the most megabytes that it was seen to hold."""
    start, peak = time.perf_counter(), 0
    child = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while child.poll() is None:
        peak = max(peak, child.memory_info().rss)
        time.sleep(0.01)
    if child.returncode:
        raise RuntimeError(child.stderr.read().decode())
    return time.perf_counter() - start, peak / 1e6


def interleaved(*contenders, rounds):
    """Each contender's median. They take turns, so that a busy moment hits them all alike."""
    laps = [[measure() for measure in contenders] for _ in range(rounds)]
    return [median(times) for times in zip(*laps, strict=True)]


def show(taken):
    return f"{taken:.2f} s" if taken >= 0.999 else f"{taken * 1000:.3g} ms"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def race(work, ours, baseline, goal):
    row(work, show(ours), show(baseline), f"{baseline / ours:.1f}x", goal)


def settle():
    """Let the disk finish one contender's file before the next is timed."""
    if hasattr(os, "sync"):
        os.sync()
