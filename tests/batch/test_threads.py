from itertools import count, islice

import pytest

from sanaphor.batch.threads import map_ahead


def test_results_keep_their_order_and_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    assert list(islice(map_ahead(str, numbers), 20)) == [str(n) for n in range(20)]
    assert next(numbers) < 30


def test_an_error_in_the_input_comes_after_the_results_before_it():
    def items():
        yield from (1, 2)
        raise OSError("unreadable")

    results = map_ahead(str, items())
    assert [next(results), next(results)] == ["1", "2"]
    with pytest.raises(OSError, match="unreadable"):
        next(results)
