"""The everyday cases: short texts that any reader finds easy. They are model-labelled."""

import argparse
import runpy
import sys
from functools import partial
from unittest.mock import patch

from sanaphor import Sanaphor
from training.data import DATA

CHECK = DATA.parent / "everyday" / "check.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=f"{__doc__} Other arguments go to {CHECK.name}.")
    parser.add_argument("--model")
    arguments, sys.argv[1:] = parser.parse_known_args()
    with patch("sanaphor.Sanaphor", partial(Sanaphor, model=arguments.model)):
        runpy.run_path(str(CHECK), run_name="__main__")


if __name__ == "__main__":
    main()
