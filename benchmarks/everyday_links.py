"""The strangers and the famous of `everyday/`, beside the data folder: python -m benchmarks.everyday_links"""

import argparse
import runpy

from training.data import DATA


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", help="a store, in place of the starter KB")
    folder, kb = DATA.parent / "everyday", parser.parse_args().kb
    run = runpy.run_path(str(folder / "check.py"))["run"]
    for kind in ("strangers", "famous"):
        passed, total = run(folder / "cases.txt", kind, kb)
        print(f"{kind}: {passed[kind]} of {total[kind]}")


if __name__ == "__main__":
    main()
