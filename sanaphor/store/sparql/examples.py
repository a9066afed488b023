"""The example queries that ship with the package."""

from sanaphor.resources import QUERIES


def example_queries() -> dict[str, str]:
    """Return the text of each query, keyed by its name."""
    files = sorted((QUERIES / "examples").glob("*.rq"))
    return {file.stem: file.read_text(encoding="utf-8") for file in files}
