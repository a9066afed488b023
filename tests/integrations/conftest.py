import re
from pathlib import Path

import pytest

from sanaphor import Sanaphor


@pytest.fixture(scope="session")
def nlp():
    with Sanaphor() as nlp:
        yield nlp


@pytest.fixture(scope="session")
def example():
    """Finds the example in the manual that holds some words."""
    manual = (Path(__file__).parents[2] / "docs/integrations.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    return lambda words: next(block for block in blocks if words in block)
