"""Puts the frozen samples where a studio can use them."""

import json
from hashlib import sha256
from pathlib import Path

from tests.support.commands import written

V1 = Path(__file__).parent / "v1"
_ORIGIN = "/tmp/hre-frozen/levels"


def thaw(root):
    """Copies them to `root`, as if the studio had written them there."""
    levels = (root / "levels").resolve()
    moves = {f"{_ORIGIN}/{path.name}": str(levels / path.name) for path in V1.glob("levels/*")}
    for file in filter(Path.is_file, V1.rglob("*")):
        name, data = file.relative_to(V1).as_posix(), file.read_bytes()
        for old, new in (moves | {_ORIGIN: str(levels)}).items():
            name = name.replace(_hashed(old), _hashed(new))
            data = data.replace(json.dumps(old).encode(), json.dumps(new).encode())
        written(root / name, data)


def _hashed(key):
    """Spelt out here, since a release that names records otherwise would lose the old ones."""
    return sha256(key.encode()).hexdigest()[:32]
