"""The pydantic models that validate a grid file, and the messages for their errors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from hre_studio.core.problems import MOST_LISTED
from hre_studio.core.wording import quoted, suggestion
from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    MAX_LINES,
    MAX_NOTE,
    MAX_REPETITIONS,
    MAX_SIDE,
    MAX_SIGNALS,
    MAX_STEPS,
    MAX_TESTS,
    SIDES,
    STOCK_ITEMS,
    Cell,
    Channel,
    Module,
    StreamStep,
    StreamTest,
    Toggle,
    canonical,
    in_order,
)


def _one_of(what: str, choices: Iterable[str]) -> Callable[[object], str]:
    by_name = {str(choice): choice for choice in choices}

    def validate(name: object) -> str:
        if not isinstance(name, str):
            raise ValueError(f"Give the name of a {what}, in quotes.")
        if canonical(name) not in by_name:
            raise ValueError(f"{quoted(name)} is no {what}. {suggestion(name, by_name)}")
        return by_name[canonical(name)]

    return validate


def _sides(letters: str) -> str:
    if not set(letters.upper()) <= set(SIDES):
        raise ValueError(f"{quoted(letters)} holds other letters than the sides N, E, S and W.")
    return in_order(letters.upper())


ChannelName = Annotated[Channel, PlainValidator(_one_of("channel", Channel))]
Signals = Annotated[list[ChannelName], Field(max_length=MAX_SIGNALS)]
Sides = Annotated[str, AfterValidator(_sides)]
Length = Annotated[int, Field(ge=1, le=MAX_SIDE)]
STOCK_ENTRY: TypeAdapter[dict[str, int]] = TypeAdapter(
    dict[
        Annotated[str, PlainValidator(_one_of("stock item", STOCK_ITEMS))],
        Annotated[int, Field(ge=0, strict=True)],
    ]
)


class StrictModel(BaseModel):
    """A model that refuses unknown keys and converts no types."""

    model_config = ConfigDict(extra="forbid", strict=True)


class VersionedFile(StrictModel):
    """The top level of a file that names its format and version."""

    format: str
    version: Annotated[int, Field(ge=1)]


class RotatorEntry(StrictModel):
    """A cell's rotator, as the file gives it."""

    channel: ChannelName


class ToggleEntry(StrictModel):
    """A cell's toggle, as the file gives it."""

    channel: ChannelName
    on: bool = True


class CellEntry(StrictModel):
    """One entry of the file's list of cells."""

    x: int
    y: int
    module: Annotated[Module, PlainValidator(_one_of("module", Module))] = Module.WIRE
    wires: Sides = ""
    channel: ChannelName | None = None
    outputs: Sides = ""
    toggle: ToggleEntry | None = None
    rotator: RotatorEntry | None = None
    locked: bool = False

    @model_validator(mode="after")
    def _has_its_channel(self) -> Self:
        if self.module in CHANNEL_MODULES and self.channel is None:
            raise ValueError(f'The {self.module} needs a "channel".')
        return self

    def to_cell(self) -> Cell:
        toggle = Toggle(self.toggle.channel, self.toggle.on) if self.toggle else None
        rotator = self.rotator.channel if self.rotator else None
        return Cell(
            self.module, self.wires, self.channel, self.outputs, toggle, rotator, self.locked
        )


class StepEntry(StrictModel):
    """One step of a test, as the file gives it."""

    inputs: Signals = Field([], alias="in")
    outputs: Signals = Field([], alias="out")


class StreamTestEntry(StrictModel):
    """One entry of the file's list of tests."""

    hidden: bool = False
    steps: Annotated[list[StepEntry], Field(min_length=1, max_length=MAX_STEPS)]

    def to_test(self) -> StreamTest:
        steps = (StreamStep(tuple(step.inputs), tuple(step.outputs)) for step in self.steps)
        return StreamTest(tuple(steps), self.hidden)


class NoteEntry(StrictModel):
    """One entry of the file's list of notes."""

    x: int
    y: int
    text: Annotated[str, Field(max_length=MAX_NOTE)]


class LevelFile(VersionedFile):
    """The file's top level. Cells and stock are validated apart, so a bad one does not stop it."""

    title: str = ""
    hint: str = ""
    width: Length = 8
    height: Length = 8
    inputs: list[ChannelName] = []
    outputs: list[ChannelName] = []
    pattern: Annotated[list[Signals], Field(max_length=MAX_LINES)] = []
    tests: Annotated[list[StreamTestEntry], Field(max_length=MAX_TESTS)] = []
    repetitions: Annotated[int, Field(ge=1, le=MAX_REPETITIONS)] = 5
    stock: dict[str, Any] = {}
    cells: list[Any] = []
    notes: Annotated[list[NoteEntry], Field(max_length=MAX_SIDE**2)] = []


_REASONS = {
    "extra_forbidden": "This key is unknown. Correct or remove it.",
    "missing": "This key is missing. Add it.",
    "model_type": "This must be an object, in braces.",
    "dict_type": "This must be an object, in braces.",
    "list_type": "This must be a list, in square brackets.",
    "too_short": "This list is empty. Add an entry.",
    "int_type": "This must be a whole number, without quotes or a decimal point.",
    "float_type": "This must be a number, without quotes.",
    "bool_type": "This must be true or false, without quotes.",
    "string_type": "This must be text, in quotes.",
    "string_unicode": "A key or a note holds half of a surrogate pair. Correct or remove it.",
}


def explain(error: ValidationError, within: Sequence[str | int] = ()) -> list[tuple[str, str]]:
    """Returns a problem code and a message with the JSON path for each validation error."""
    faults = []
    for fault in error.errors(include_url=False)[: MOST_LISTED + 1]:
        steps = [step for step in (*within, *fault["loc"]) if step != "[key]"]
        path = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in steps).lstrip(".")
        limits = fault.get("ctx", {})
        code, reason = "syntax", _REASONS.get(fault["type"], f"{fault['msg']}.")
        match fault["type"]:
            case "less_than_equal":
                code, reason = "too-large", f"The limit is {limits['le']:,}."
            case "too_long":
                code, reason = "too-large", f"The limit is {limits['max_length']} entries."
            case "string_too_long":
                code, reason = "too-large", f"The limit is {limits['max_length']} characters."
            case "value_error":
                reason = str(limits["error"])
            case "greater_than_equal":
                reason = f"This must be {limits['ge']} or more."
        faults.append((code, f"{path}: {reason}" if path else reason))
    return faults
