"""Every setting of gameConfig.json: its key, label, help and type, and the game's default."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hre_studio.core.fields import Choice, Control, Flag, Number, Option, Text
from hre_studio.study.config import phases

DEFAULT_DISCLAIMER = "/assets/researchInfo/disclaimer_{lang}.html"
DEFAULT_ASSET_PATH = "conf/assets"
DEFAULT_FOOTER = {"researchInfo": "/assets/researchInfo/researchInfo.html"}
FOOTER_LABELS = {
    "imprint": "Imprint",
    "privacyProtection": "Privacy notice",
    "researchInfo": "About the research",
}
"""The links for which the game has a text in its languages."""
UNREPORTED = "crashReportBlacklist"
_MOST = 1_000_000_000


@dataclass(frozen=True, slots=True)
class Setting:
    key: str
    """As in the file. A dot leads into an object, as in `pause.after`."""
    label: str
    control: Control
    default: Any
    """What the game uses without the key. None is nothing, or off."""
    help: str
    section: str = ""
    is_nullable: bool = False
    """Whether the file may have null for it."""
    only_in: tuple[str, ...] = phases.POOL_PHASES
    """For a phase's setting, the phases in which it has an effect."""

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self.key.split("."))

    def accepts(self, value: object) -> bool:
        """Whether the game does with this value what it says."""
        match self.control:
            case _ if value is None and self.is_nullable:
                return True
            case Flag():
                return isinstance(value, bool)
            case Choice(options):
                return any(type(o.value) is type(value) and o.value == value for o in options)
            case Number(low=low, whole=whole):
                return is_number(value, low) and (isinstance(value, int) or not whole)
        return isinstance(value, str)

    def label_of(self, value: object) -> str:
        """An accepted value, in the words of the setting's field."""
        match self.control:
            case Flag():
                return "on" if value else "off"
            case Choice(options):
                return next(o.label for o in options if o.value == value).lower()
        return "none" if value in (None, "") else str(value)

    def read(self, owner: object) -> Any:
        """The value in a study, group, gamerule or block. One that is bad counts as the default."""
        for key in self.path:
            if not isinstance(owner, Mapping) or key not in owner:
                return self.default
            owner = owner[key]
        return owner if self.accepts(owner) else self.default


def is_number(value: object, low: float = -math.inf) -> bool:
    """Whether it is a finite JSON number from `low`."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return low <= value and abs(value) < 2**63


def _by_key(*settings: Setting) -> dict[str, Setting]:
    return {setting.key: setting for setting in settings}


def _choice(labels: Mapping[Any, str]) -> Choice:
    return Choice(tuple(Option(value, label) for value, label in labels.items()))


def _seconds(blank: str = "", low: float = 0) -> Number:
    return Number(low, _MOST, whole=False, blank=blank)


_LINE = Text(is_live=False)
_POINTS = Number(-math.inf, _MOST, whole=False)
_FACTOR = Number(0, _MOST, whole=False)
_SKIP = _choice({"never": "Never", "struggling": "At score 0", "always": "Always"})
_START = _choice({None: "The first phase", **{n: t.label for n, t in phases.PHASE_TYPES.items()}})
_DIFFICULTY = _choice({name: name.capitalize() for name in ("EASY", "MEDIUM", "ADVANCED", "HARD")})
_PLACEHOLDERS = "{ui} becomes the pseudonym; {lang}, {group} and {timeStamp} are filled in too."

# fmt: off
STUDY_SETTINGS = _by_key(
    Setting("author", "Author", _LINE, "", "Who runs the study. The pages name it in their head."),
    Setting("groupIndex.enabled", "List the groups", Flag(), False,
            "The start page lets anyone choose a group. If off, the game assigns one.",
            "Start page"),
    Setting("groupIndex.showDebug", "Offer test runs", Flag(), True,
            "The list also has a link for each group that skips the opening survey and is not "
            "counted.", "Start page"),
    Setting("groupIndex.footer", "Footer", _LINE, "",
            "The text under the list. {author} and {year} are filled in.", "Start page"),
    Setting("crashReportLevel", "Record browser errors",
            _choice({0: "None", 1: "Crashes", 2: "All"}), 2,
            "Which errors in a participant's browser the server records.", "Recording"),
    Setting("assetPath", "Assets folder", _LINE, DEFAULT_ASSET_PATH,
            "Holds the levels, slides and pages. It counts from the folder above the study, whose "
            "own name is conf there. A save copies the assets to it, and leaves the old folder.",
            "On the server"),
)
GROUP_SETTINGS = _by_key(
    Setting("displayName", "Shown name", _LINE, "", "The group's name on the start page."),
    Setting("hide", "Hide from the list", Flag(), False, "Keeps the group off the start page."),
    Setting("ctr", "Head start", Number(-math.inf, _MOST), 0,
            "Counts as participants who have finished. A newcomer joins the group with the "
            "fewest, so a large number keeps this group out."),
)
PHASE_SETTINGS = _by_key(
    Setting("timeLimit", "Time limit (s)", _seconds("None", low=1.001), None,
            "Counts from the phase's first screen. At its end, the level is confirmed as it "
            "stands."),
    Setting("insertTutorials", "Explain obfuscated gates", Flag(), True,
            "Shows the game's lesson before the first camouflaged or covert gate.",
            only_in=phases.LEVEL_PHASES),
    Setting("thinkaloud", "Think aloud",
            _choice({"no": "No", "concurrent": "During each level",
                     "retrospective": "After each level"}), "no",
            "Shows a slide before or after each level that asks the participant to speak.",
            only_in=(phases.COMPETITION,)),
    Setting("url", "Web page", _LINE, None, "One page to show, in place of the pools.",
            only_in=(phases.ALTERNATIVE,)),
    Setting("iframe", "Show it in a frame", Flag(), False,
            "A page on another site needs a frame.", only_in=(phases.ALTERNATIVE,)),
)
RULE_SETTINGS = _by_key(
    Setting("disclaimer", "Consent text", _LINE, DEFAULT_DISCLAIMER,
            "The address of the HTML that participants accept. {lang} becomes their language.",
            "Consent and surveys", is_nullable=True),
    Setting("urlPreSurvey", "Opening survey", _LINE, None,
            f"{_PLACEHOLDERS} The survey must send people on to /game?ui=UI&lang=LANG.",
            "Consent and surveys", is_nullable=True),
    Setting("urlPostSurvey", "Closing survey", _LINE, None,
            f"A button on the last screen. {_PLACEHOLDERS}", "Consent and surveys",
            is_nullable=True),
    Setting("textPostSurveyNotice", "Closing text", _LINE, "postSurvey",
            "The label of the text above the survey button.", "Consent and surveys"),
    Setting("enableLogging", "Record play", Flag(), True, "Records events and screenshots.",
            "Consent and surveys"),
    Setting("allowRepetition", "Allow a second start", Flag(), False,
            "If off, a cookie that the qualification sets bars a second start.",
            "Consent and surveys"),
    *(
        Setting(f"phaseDifficulty.{name}", phases.PHASE_TYPES[name].label, _DIFFICULTY, "MEDIUM",
                "Easy shows the current at all times. After a wrong answer, medium shows wires "
                "and objectives, advanced only objectives, and hard nothing.", "Difficulty")
        for name in phases.LEVEL_PHASES
    ),
    Setting("competitionShowSkipButton", "Skip in tasks", _SKIP, "struggling",
            "When Skip appears. It also does once a level's own time has passed.", "Help"),
    Setting("skillShowSkipButton", "Skip in the skill test", _SKIP, "never",
            "Skip appears only if the setting for tasks allows it too.", "Help"),
    Setting("tutorialAllowSkip", "Skip the course",
            _choice({"no": "Never", "yes": "Once seen", "always": "Always"}), "yes",
            "Whether the course on elements can be skipped.", "Help"),
    Setting("mediumShowSimulateButton", "Simulate button", Flag(), False,
            "Shows the current for points: at medium from the start, at advanced after a wrong "
            "answer.", "Help"),
    Setting("simulationAllowAnnotate", "Pens while simulating", Flag(), True,
            "The pens work while the current is shown.", "Help"),
    Setting("scoreValues.startValue", "At the start", _POINTS, 100,
            "The score with which each level starts.", "Score"),
    Setting("scoreValues.minimumScore", "Lowest", _POINTS, 0, "The score stops here.", "Score"),
    Setting("scoreValues.switchClick", "Switch click", _POINTS, 0,
            "Added for each click on a switch. A cost is negative.", "Score"),
    Setting("scoreValues.simulate", "Simulate", _POINTS, -10,
            "Added for each use of Simulate.", "Score"),
    Setting("scoreValues.wrongSolution", "Wrong answer", _POINTS, -10,
            "Added for the first wrong Confirm. Later ones cost more.", "Score"),
    Setting("scoreValues.correctSolution", "Right answer", _POINTS, 0,
            "Added for the right Confirm.", "Score"),
    Setting("scoreValues.penaltyMultiplier", "Penalty factor", _POINTS, 1,
            "How fast the cost of further wrong answers grows.", "Score"),
    Setting("wrongSolutionCooldown", "First wait (s)", _seconds(), 2,
            "How long a wrong Confirm locks the level. 0 is no wait.", "Wait after a wrong answer"),
    Setting("wrongSolutionMultiplier", "Factor", _FACTOR, 1,
            "Each further wrong Confirm multiplies the wait by this.", "Wait after a wrong answer"),
    Setting("wrongSolutionCooldownLimit", "Longest wait (s)", _seconds(), 0,
            "The wait grows no further. 0 is no limit.", "Wait after a wrong answer"),
    Setting("timeLimit.after", "Time limit (s)", _seconds("None"), None,
            "After this time, the level ends and the last screen follows.", "Whole session"),
    Setting("timeLimit.startEvent", "Limit counts from", _START, None,
            "The phase at whose first screen the time starts.", "Whole session", is_nullable=True),
    Setting("reminderTime", "Countdown (s)", _seconds(), 15,
            "A countdown shows for this long before any time limit.", "Whole session"),
    Setting("pause.after", "Pause after (s)", _seconds("No pause"), None,
            "The pause comes once, at the first step within a phase after this time.", "Pause"),
    Setting("pause.duration", "Length (s)", _seconds(), None,
            "How long Continue waits on a pause slide.", "Pause"),
    Setting("pause.startEvent", "Pause counts from", _START, None,
            "The phase at whose first screen the time starts.", "Pause", is_nullable=True),
    Setting("pause.fileName", "Slide", _LINE, "pause.txt",
            "The slide's file, below special/pause.", "Pause"),
)
# fmt: on

REQUIRED_MEMBERS: dict[str, dict[str, Any]] = {
    "scoreValues": {
        setting.path[1]: setting.default
        for setting in RULE_SETTINGS.values()
        if setting.path[0] == "scoreValues" and setting.path[1] != "penaltyMultiplier"
    },
    "timeLimit": {"after": 3600, "startEvent": None},
    "pause": {"after": 1200, "duration": 60, "startEvent": None},
}
"""The keys that these objects of a gamerule must have, each with a value to start from."""
TIMERS = "timeLimit", "pause"
