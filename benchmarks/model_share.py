"""The share of processor time that is spent outside the model, from text to linked Turtle."""

import time
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from benchmarks.speed import articles, in_short_texts, our_seconds
from sanaphor.analysis.builtin.graphs import Graphs


def main() -> None:
    in_model: list[float] = []

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **keywords: Any) -> Any:
            started = time.thread_time()
            result = method(*arguments, **keywords)
            in_model.append(time.thread_time() - started)
            return result

        return run

    methods = {name: timed(getattr(Graphs, name)) for name in ("score_words", "score_antecedents")}
    with patch.multiple(Graphs, **methods):
        seconds = our_seconds(in_short_texts(articles()), time.process_time)
    print(f"{1 - sum(in_model) / seconds:.0%} of {seconds:.1f} s is spent outside the model")


if __name__ == "__main__":
    main()
