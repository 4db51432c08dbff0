"""Explains usage errors that come from curly quotes, dashes and no-break spaces in a command."""

import re
from collections.abc import Sequence

from hre_studio.core.wording import quoted

_LOOKALIKES = (
    (r"(?:^|=)[\u2018-\u201e]", "a curly quote", 'a straight one (")'),
    (r"[\u00a0\u2007\u202f]", "a no-break space", "a plain space"),
    (r"^[\u2010-\u2015\u2212]", "a dash", "- or --"),
)


def lookalikes(args: Sequence[str]) -> list[str]:
    """Returns the causes of a usage error in which Click would blame only the split arguments."""
    return [
        f"{quoted(arg)} has {what}, as pasted from a document. Type {plain} in its place."
        for pattern, what, plain in _LOOKALIKES
        if (arg := next(filter(re.compile(pattern).search, args), None))
    ]
