"""Copies ReverSim's database in one consistent state, without keeping its server waiting.

The server locks the whole file for each request, and fails a request that has waited 10 s.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hre_studio.core.cancel import Checkpoint, ShareDone
from hre_studio.core.files import require_regular
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import quoted
from hre_studio.formats import SQLITE_HEAD

VERSIONS = "1745256339", "1743941273"
"""The schemas of ReverSim 2.1.1, and of the releases before levels had a position."""
PATIENCE = 30.0
"""Seconds to wait for the server's lock."""
LONGEST_LOCK = 2.0
"""Seconds that the server may have to wait for the copy."""
_DAMAGED = "The database is cut off or damaged. Copy it again."
_PAGES_A_STEP = 1024


@contextmanager
def snapshot(
    path: Path, checkpoint: Checkpoint, progress: ShareDone
) -> Iterator[sqlite3.Connection]:
    """Yields a private copy. SQLite's errors, the caller's too, become a `LevelError`."""
    require_regular(path)
    _require_whole(path)
    try:
        # SQLite keeps a database with no name in memory up to its cache, and the rest in a file
        # that has no name either and is gone with the connection.
        with closing(sqlite3.connect("", check_same_thread=False)) as copy:
            address = f"{path.absolute().as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, 0.1, isolation_level=None, uri=True)) as source:
                _lock(source, checkpoint)
                _require_known_schema(source)
                _copy(source, copy, progress)
            yield copy
    except sqlite3.Error as error:
        raise _explained(error) from None
    except UnicodeDecodeError:  # SQLite's message quotes a damaged schema.
        raise LevelError.single("damaged", _DAMAGED) from None


def _require_whole(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise LevelError.single("syntax", "The file is empty.")
    if not SQLITE_HEAD.startswith(header[: len(SQLITE_HEAD)]):
        raise LevelError.single("syntax", "It is no SQLite database, and so no reversim.db.")
    # SQLite would fill a cut-off last page with zeros. A running server writes whole pages.
    page_size = int.from_bytes(header[16:18])
    if len(header) < 100 or path.stat().st_size % (page_size if page_size > 1 else 65536):
        raise LevelError.single("damaged", "The database is cut off. Copy it again.")


def _lock(source: sqlite3.Connection, checkpoint: Checkpoint) -> None:
    """Waits out the server's request, and takes a read lock."""
    deadline = time.monotonic() + PATIENCE
    source.execute("BEGIN")
    while True:
        checkpoint()
        try:
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise


def _require_known_schema(source: sqlite3.Connection) -> None:
    types = dict(source.execute("SELECT name, type FROM sqlite_master"))
    if any(types.get(name) != "table" for name in ("alembic_version", "participant", "event")):
        message = "It is an SQLite database, but not one of ReverSim: it lacks the game's tables."
        raise LevelError.single("schema", message)
    versions = [str(v) for (v,) in source.execute("SELECT version_num FROM alembic_version")]
    if len(versions) != 1 or versions[0] not in VERSIONS:
        message = (
            f"The database has the unknown schema {quoted(' '.join(versions))}. "
            f"The studio reads that of ReverSim 2.1.1, {VERSIONS[0]}, and the one before."
        )
        raise LevelError.single("schema", message)


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection, progress: ShareDone) -> None:
    """Copies under the lock for a while, and then lets the server in between the steps."""
    release_at, left = time.monotonic() + LONGEST_LOCK, None

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal left
        if source.in_transaction and time.monotonic() > release_at:
            source.execute("COMMIT")
        # After a write SQLite starts over, which in a running study would never end.
        if status == sqlite3.SQLITE_BUSY or (left is not None and remaining >= left):
            message = (
                "The study is running, and the database cannot be copied without making "
                "participants wait. Read it on the server's own disk, or when nobody plays."
            )
            raise LevelError.single("locked", message)
        left = remaining
        progress(1 - remaining / total)

    source.backup(copy, pages=_PAGES_A_STEP, progress=after_step)


def _explained(error: sqlite3.Error) -> LevelError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        message = f"Another program has kept the database locked for {PATIENCE:.0f} s. Try again."
        return LevelError.single("locked", message)
    if name == "SQLITE_READONLY_ROLLBACK":
        message = "The server was stopped while it wrote. Start it once, so that it undoes that."
        return LevelError.single("damaged", message)
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return LevelError.single("damaged", _DAMAGED)
    if str(error).startswith("no such"):
        return LevelError.single("schema", f"The database is not as ReverSim writes it: {error}.")
    if not name:  # Python's own message would quote the value, which may be a pseudonym.
        return LevelError.single("damaged", "The database holds text that is not UTF-8.")
    return LevelError.single("unreadable", f"The database cannot be read: {error}.")
