"""Time and peak memory of one sentence from the command line, on the first run and after it (Linux)."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

_SENTENCE = b"Hosni Mubarak resigned, and he left Cairo."
_RUNS = 9


def run(cache: str) -> tuple[float, float]:
    """Return seconds and megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "sanaphor", "annotate", "-"]
    environment = os.environ | {"SANAPHOR_CACHE": cache}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment
    ) as process:
        process.stdin.write(_SENTENCE)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the command failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print("first run: {:.1f} s, {:.0f} MB".format(*run(cache)))
        seconds, megabytes = zip(*(run(cache) for _ in range(_RUNS)), strict=True)
    print(f"later runs: median {statistics.median(seconds):.2f} s, at most {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main()
