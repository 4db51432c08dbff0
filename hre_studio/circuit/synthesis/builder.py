"""Builds a network gate by gate, with structural hashing and constant folding."""

from collections.abc import Sequence

from hre_studio.circuit.synthesis.network import (
    AND,
    EMPTY,
    FULL,
    INVERTER,
    OR,
    Gate,
    Network,
)

_INVERTED = {"nand": AND, "nor": OR, "xnor": "xor", INVERTER: AND}


class Builder:
    """Adds gates to a network unless they exist already. Each method returns a signal."""

    def __init__(self, switches: int) -> None:
        self.switches = switches
        self.gates: list[Gate] = []
        self._signals: dict[Gate, int] = {}
        self.full, self.empty = self._add(FULL), self._add(EMPTY)
        self._inverses = {self.full: self.empty, self.empty: self.full}

    def _add(self, gate: Gate) -> int:
        if gate not in self._signals:
            self._signals[gate] = self.switches + len(self.gates)
            self.gates.append(gate)
        return self._signals[gate]

    def inverse(self, signal: int) -> int:
        if signal not in self._inverses:
            inverter = self._add(Gate(INVERTER, (signal,)))
            self._inverses |= {signal: inverter, inverter: signal}
        return self._inverses[signal]

    def join(self, function: str, a: int, b: int) -> int:
        neutral = self.full if function == AND else self.empty
        decisive = self.inverse(neutral)
        if decisive in (a, b) or self._inverses.get(a) == b:
            return decisive
        if a in (b, neutral):
            return b
        return a if b == neutral else self._add(Gate(function, (min(a, b), max(a, b))))

    def and_(self, a: int, b: int) -> int:
        return self.join(AND, a, b)

    def or_(self, a: int, b: int) -> int:
        return self.join(OR, a, b)

    def xor(self, a: int, b: int) -> int:
        return self.and_(self.or_(a, b), self.inverse(self.and_(a, b)))

    def mux(self, selector: int, if_off: int, if_on: int) -> int:
        if if_off == if_on:
            return if_on
        for function, constant in ((AND, self.empty), (OR, self.full)):
            if constant in (if_off, if_on):
                other = if_on if if_off == constant else if_off
                is_plain = (if_off == constant) == (function == AND)
                return self.join(function, selector if is_plain else self.inverse(selector), other)
        return self.or_(self.and_(selector, if_on), self.and_(self.inverse(selector), if_off))

    def gate(self, function: str, inputs: Sequence[int]) -> int:
        """Adds an inverter, or an and, or, xor, nand, nor or xnor of any number of inputs."""
        joins = {AND: self.and_, OR: self.or_, "xor": self.xor}
        join, row = joins[_INVERTED.get(function, function)], list(inputs)
        # Pair by pair: a balanced tree needs fewer columns of the canvas than a chain.
        while len(row) > 1:
            row = [*map(join, row[::2], row[1::2]), *row[len(row) // 2 * 2 :]]
        return self.inverse(row[0]) if function in _INVERTED else row[0]

    def network(self, outputs: Sequence[int], bulbs: Sequence[bool]) -> Network:
        return Network(self.switches, tuple(self.gates), tuple(outputs), tuple(bulbs)).edited({})
