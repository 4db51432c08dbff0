"""Generates puzzles to constraints, variants of a level, and twins. See docs/generate.md."""

from hre_studio.circuit.generation.constraints import (
    MAX_COUNT,
    MAX_GATES,
    MAX_OBJECTIVES,
    MAX_SWITCHES,
    PRESETS,
    Constraints,
    usual_gates,
)
from hre_studio.circuit.generation.drafts import Generated
from hre_studio.circuit.generation.series import Exhausted, Levels, generate, variants
from hre_studio.circuit.generation.twin_search import twins_of
from hre_studio.circuit.generation.twins import Twin
from hre_studio.circuit.generation.variation import variant_key
from hre_studio.circuit.model.records import TWIN_KINDS, twin_name

__all__ = [
    "MAX_COUNT",
    "MAX_GATES",
    "MAX_OBJECTIVES",
    "MAX_SWITCHES",
    "PRESETS",
    "TWIN_KINDS",
    "Constraints",
    "Exhausted",
    "Generated",
    "Levels",
    "Twin",
    "generate",
    "twin_name",
    "twins_of",
    "usual_gates",
    "variant_key",
    "variants",
]
