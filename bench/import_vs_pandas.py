#!/usr/bin/python3
"""Times `understudy import` beside pandas' read_csv on the same logs, by default the Melee ones.

Understudy is timed as a whole process, up to its last take. pandas is timed around read_csv alone, without starting
Python or loading pandas. Exits with 1 if the import's median time is the longer, or it needs 200 MB.
"""

import argparse
import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUDGET_MEGABYTES = 200

READ_CSV = """
import json, sys, time, pandas
wall, cpu = time.perf_counter(), time.process_time()
tables = [pandas.read_csv(log) for log in sys.argv[1:]]
wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
print(json.dumps({"wall": wall, "cpu": cpu, "frames": sum(map(len, tables))}))
"""


@dataclass(frozen=True)
class Run:
    rows: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: list[str]) -> Run:
    """Runs a command that prints a JSON object. Its own "wall" and "cpu" times, if any, replace the process's."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = time.perf_counter() - started
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed with exit code {process.returncode}")
    result = json.loads(output)
    cpu = usage.ru_utime + usage.ru_stime
    return Run(result["frames"], result.get("wall", wall), result.get("cpu", cpu), usage.ru_maxrss * 1024 / 1e6)


def summarise(name: str, runs: list[Run]) -> Run:
    """Prints and returns the median times and the highest memory."""
    seconds = [run.seconds for run in runs]
    cpu = statistics.median(run.cpu_seconds for run in runs)
    whole = Run(runs[0].rows, statistics.median(seconds), cpu, max(run.megabytes for run in runs))
    print(
        f"{name:<18} {whole.rows:,} rows  {whole.seconds:.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
        f"  {whole.cpu_seconds:.2f} CPU s  {whole.megabytes:.0f} MB"
    )
    return whole


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "understudy")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    melee = Path(os.environ.get("UNDERSTUDY_DATA", ROOT.parent / "shared" / "data")) / "melee"
    logs = [str(log) for log in args.logs or sorted(melee.glob("*.csv.gz"))]
    if not logs:
        print(f"Skipped: there are no logs in {melee}; set UNDERSTUDY_DATA or name some.")
        return 0
    if importlib.util.find_spec("pandas") is None:
        sys.exit("pandas is missing; install python3-pandas")

    imports: list[Run] = []
    reads: list[Run] = []
    for _ in range(args.repeats):
        with tempfile.TemporaryDirectory() as out:
            imports.append(measure([str(args.program), "import", *logs, "--out", out, "--json"]))
        reads.append(measure([sys.executable, "-c", READ_CSV, *logs]))
    ours = summarise("understudy import", imports)
    peer = summarise("pandas read_csv", reads)
    met = ours.rows == peer.rows and ours.seconds <= peer.seconds and ours.megabytes < BUDGET_MEGABYTES
    print(f"The import takes {ours.seconds / peer.seconds:.2f} times as long. Budget {'met' if met else 'missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
