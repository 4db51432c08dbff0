"""HRE Studio. The public API is what `hre_studio.circuit` and `hre_studio.grid` list."""

__version__ = "0.1.0"
NAME = "HRE Studio"
