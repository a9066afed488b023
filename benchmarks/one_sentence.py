"""Time and peak memory of one sentence from the command line, on the first run and after it (Linux).

Python's bytecode is cached, as it is after an ordinary installation.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_SENTENCE = b"Hosni Mubarak resigned, and he left Cairo."
_RUNS = 9
_ROOT = Path(__file__).parents[1]


def run(checkout: Path, cache: Path) -> tuple[float, float, float]:
    """Return the seconds on the clock, the seconds of processor time, and the megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "sanaphor", "annotate", "-"]
    settings = {"SANAPHOR_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, cwd=checkout, env=os.environ | settings
    ) as process:
        process.stdin.write(_SENTENCE)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the command failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="DIR", help="a checkout to take turns with")
    parser.add_argument(
        "--cache", type=Path, metavar="DIR", help="a filled cache, to leave out the first run"
    )
    options = parser.parse_args()
    checkouts = [_ROOT, *filter(None, [options.against])]
    with tempfile.TemporaryDirectory() as empty:
        cache = (options.cache or Path(empty)).absolute()
        first, *later = ([run(checkout, cache) for checkout in checkouts] for _ in range(_RUNS + 1))
    for number, checkout in enumerate(checkouts):
        medians = map(statistics.median, zip(*(runs[number] for runs in later), strict=True))
        figures = {} if options.cache else {"first run": first[number]}
        for name, (clock, processor, megabytes) in (figures | {"median of later runs": medians}).items():
            print(f"{checkout}, {name}: {clock:.2f} s ({processor:.2f} s of CPU), {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
