"""Edits that choose a level's goal, and the role of each channel in it."""

from dataclasses import replace
from enum import StrEnum

from hre_studio.core.problems import Refusal
from hre_studio.grid.editing.edits import change_signals
from hre_studio.grid.model.level import Channel, Level, in_channel_order


class GoalKind(StrEnum):
    """The kinds of goal, as the designer chooses among them."""

    PATTERN = "pattern"
    PATTERN_WITH_OUTPUTS = "pattern on some channels"
    STREAM = "stream"


class ChannelRole(StrEnum):
    """What a channel is to the goal."""

    INPUT = "input"
    OUTPUT = "output"
    FREE = "free"


def goal_kind(level: Level) -> GoalKind:
    if level.is_stream:
        return GoalKind.STREAM
    return GoalKind.PATTERN if level.outputs is None else GoalKind.PATTERN_WITH_OUTPUTS


def set_goal_kind(level: Level, kind: GoalKind) -> Level:
    """Keeps the outputs, or takes the pattern's channels for them.

    A change to or from a stream drops the pattern or the tests.
    """
    if kind == goal_kind(level):
        return level
    outputs = level.due_channels if level.outputs is None else level.outputs
    if kind == GoalKind.STREAM:
        inputs = tuple(channel for channel in level.inputs if channel not in outputs)
        rounds = Level().repetitions
        return replace(
            level, pattern=(), repetitions=rounds, inputs=inputs, outputs=outputs, tests=()
        )
    judged = None if kind == GoalKind.PATTERN else outputs
    return replace(level, inputs=(), outputs=judged, tests=None)


def role_of(level: Level, channel: Channel) -> ChannelRole:
    if channel in level.judged:
        return ChannelRole.OUTPUT
    return ChannelRole.INPUT if channel in level.inputs else ChannelRole.FREE


def roles(level: Level) -> tuple[ChannelRole, ...]:
    """Returns the roles that a channel of this level can take."""
    return tuple(role for role in ChannelRole if level.is_stream or role != ChannelRole.INPUT)


def signals_on(level: Level, channel: Channel) -> int:
    """Counts the channel's signals in the pattern or the tests, which a change of role removes."""
    lines = (*level.pattern, *(step.inputs + step.outputs for step in level.steps))
    return sum(line.count(channel) for line in lines)


def set_role(level: Level, channel: Channel, role: ChannelRole) -> Level:
    """Gives a channel another role, and removes its signals from the pattern or the tests."""
    if role == role_of(level, channel):
        return level
    if role not in roles(level):
        raise Refusal("Only a stream level has inputs. Choose that goal first.")
    if level.outputs is None:
        level = set_goal_kind(level, GoalKind.PATTERN_WITH_OUTPUTS)

    def members(channels: tuple[Channel, ...], own: ChannelRole) -> tuple[Channel, ...]:
        return in_channel_order({*channels, channel} if role == own else {*channels} - {channel})

    return replace(
        change_signals(level, lambda line: tuple(signal for signal in line if signal != channel)),
        inputs=members(level.inputs, ChannelRole.INPUT),
        outputs=members(level.judged, ChannelRole.OUTPUT),
    )
