"""Prove from scratch who wins size 5, and print the time and memory that it took."""

import resource
import sys
import time

from pyoska.cli import main

if __name__ == "__main__":
    sys.argv[1:] = ["solve", "--size", "5", "--no-distance", "--no-library", "--memory", "2000"]
    sys.argv += ["--threads", "2"]
    began = time.perf_counter()
    try:
        main()
    finally:
        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
        print(f"{(time.perf_counter() - began) / 60:.1f} minutes, {peak:.2f} GB at the peak")
