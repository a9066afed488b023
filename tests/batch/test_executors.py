import os
from contextlib import closing
from functools import partial
from operator import call

import pytest

from sanaphor.batch.executors import Lost, Processes
from sanaphor.cores import usable_cores


def test_a_process_that_dies_loses_only_the_item_that_kills_every_one(tmp_path):
    once = tmp_path / "once"
    # Expressions, since the workers cannot import this module.
    items = ["1", f"2 if os.path.exists('{once}') else (os.mkdir('{once}'), os._exit(1))", "os._exit(1)", "4"]
    items = [item.replace("os.", "__import__('os').") for item in items]
    with closing(Processes(2)) as executor:
        assert list(executor.map(eval, items)) == [1, 2, Lost(items[2]), 4]


def test_a_process_uses_one_core_and_hands_back_errors():
    with closing(Processes(1)) as executor:
        results = executor.map(call, [usable_cores, os.getpid, partial(int, "x")])
        assert next(results) == 1
        assert next(results) != os.getpid()
        with pytest.raises(ValueError, match="invalid literal"):
            next(results)
