"""Analyses a circuit: its solutions, metrics, formulas and obfuscation."""

from hre_studio.circuit.analysis.counting.solution_count import Analysis
from hre_studio.circuit.analysis.solutions import analyse, fewest_clicks, solve

__all__ = ["Analysis", "analyse", "fewest_clicks", "solve"]
