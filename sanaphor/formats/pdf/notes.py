"""Tells a page's footnotes from its prose."""

from heapq import nlargest

from sanaphor.formats.pdf.blocks import Block, blocks_in_order
from sanaphor.formats.pdf.lines import Page, Rule

_SMALL_TYPE = 0.93
_RULE_LENGTHS = range(50, 220)
_MOST_COLUMN_ENDS = 50


def blocks_and_notes(page: Page, body_size: float) -> tuple[list[Block], list[Block]]:
    """Return the prose, and the blocks that stand below it in smaller type or under a footnote's rule."""
    rule = _footnote_rule(page)
    ruled = {line for line in page.lines if rule and line.y > rule.y and line.left < rule.right}
    blocks = blocks_in_order([line for line in page.lines if line not in ruled])
    large = {block for block in blocks if block.lines[0].size > _SMALL_TYPE * body_size}
    lowest = nlargest(_MOST_COLUMN_ENDS, (b for b in blocks if b in large), key=lambda block: block.bottom)

    def is_note(block: Block) -> bool:
        beside = (other for other in lowest if other.left < block.right and block.left < other.right)
        return bool(large) and block not in large and not any(other.bottom > block.top for other in beside)

    notes = [*filter(is_note, blocks), *blocks_in_order([line for line in page.lines if line in ruled])]
    return [block for block in blocks if not is_note(block)], notes


def _footnote_rule(page: Page) -> Rule | None:
    """Return the short line at the left margin that a word processor draws above the footnotes."""
    margin = min((line.left for line in page.lines), default=0)
    short = [r for r in page.rules if int(r.right - r.left) in _RULE_LENGTHS and abs(r.left - margin) < 10]
    for rule in nlargest(5, short, key=lambda rule: rule.y):
        underlines = any(
            -2 < rule.y - line.y < 0.3 * line.size and line.left < rule.right for line in page.lines
        )
        is_in_table = sum(abs(other.y - rule.y) < 1 for other in page.rules) > 1
        if not (underlines or is_in_table):
            return rule
    return None
