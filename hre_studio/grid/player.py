"""What a player may change on a board."""

from hre_studio.core.problems import Refusal
from hre_studio.grid.edits import put
from hre_studio.grid.level import Level


def as_player(before: Level, after: Level, *, strict: bool) -> Level:
    """Holds an edit to the unlocked cells and the stock.

    A wire that is drawn up to a locked cell only stops there, so such edits are not `strict`.
    """
    locked = {place: cell for place, cell in before.board.items() if cell.locked}
    allowed = put(after, locked)
    if (strict and allowed != after) or (allowed == before != after):
        raise Refusal("Locked cells belong to the puzzle.")
    if any(cell.locked and place not in locked for place, cell in allowed.board.items()):
        raise Refusal("A player cannot place locked cells.")
    for item, limit in allowed.stock.items():
        if allowed.stock_used[item] > limit:
            raise Refusal(f"The stock has no {item} left.")
    return allowed
