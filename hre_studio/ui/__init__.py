"""Internal: the window."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide inspects every imported module, for features that the studio does not use. That is slow,
# and makes pydantic import itself in a circle when two threads need it at once.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
