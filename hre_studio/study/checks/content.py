"""Checks the content of each slide and level that a participant can be shown."""

from collections.abc import Iterator
from pathlib import Path

from hre_studio.circuit.checks import review as level_checks
from hre_studio.circuit.checks.game_limits import name_clashes
from hre_studio.circuit.model import format as level_format
from hre_studio.circuit.model import text_boxes
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.problems import of_element
from hre_studio.circuit.model.records import Type
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.level_cache import cached_on_level
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.wording import listed, quoted
from hre_studio.study.checks import reach
from hre_studio.study.config.study import FOLDERS, Study, file_of
from hre_studio.study.editing.files import edit_slide
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.study.problems import StudyProblem, adopted, fix, in_file
from hre_studio.study.slides import edits, layout
from hre_studio.study.slides.slide import LABEL, Slide, TextBlock


def shown_files(study: Study) -> list[str]:
    """The study's level and slide files that some participant can get."""
    entries = []
    for phase in reach.distinct_phases(study):
        entries += [(leaf.type, leaf.name) for leaf in reach.drawable(study, phase)]
        entries.append(("info", phase.think_aloud_slide or ""))
        if phase.pools and (pause := study.groups[phase.group].rules.pause):
            entries.append(("special", pause.slide))
    files = dict.fromkeys(file_of(*entry) for entry in entries)
    return [file for file in files if file and file in study.files]


def content_problems(
    study: Study, files: list[str], checkpoint: Checkpoint
) -> Iterator[StudyProblem]:
    levels = [file for file in files if file.startswith(FOLDERS[LEVEL])]
    for path, clash in name_clashes(map(Path, levels)).items():
        yield adopted(clash, file=path.as_posix())
    for file in files:
        checkpoint()
        try:
            if file.startswith(FOLDERS[LEVEL]):
                yield from _level(study, file, checkpoint)
            else:
                yield from _slide(study, file)
        except LevelError as error:
            yield from unreadable(file, error)


def unreadable(file: str, error: LevelError, effect: str = "") -> Iterator[StudyProblem]:
    for problem in error.problems:
        is_garbled = problem.code == "encoding"
        convert = fix("Convert it to UTF-8", _converted, file) if is_garbled else None
        message = f"{problem.message} {effect}".rstrip()
        yield adopted(problem, message=message, file=file, quick_fix=convert)


def _converted(study: Study, file: str) -> Study:
    data = study.files[file]
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "windows-1252"
    return study.with_files({file: data.decode(encoding, "replace").encode()})


@cached_on_level
def _level_problems(level: Level, checkpoint: Checkpoint) -> list[Problem]:
    return level_checks.review(level, checkpoint).problems


def _level(study: Study, file: str, checkpoint: Checkpoint) -> Iterator[StudyProblem]:
    name = file.removeprefix(FOLDERS[LEVEL])
    level = study.level(name) or level_format.from_bytes(study.files[file])
    problems = _level_problems(level, checkpoint)
    yield from (adopted(p, file=file) for p in (*problems, *_text_boxes(level, study.languages)))


def _text_boxes(level: Level, languages: tuple[str, ...]) -> Iterator[Problem]:
    codes = [code.upper() for code in languages]
    for id_, box in level.elements.items():
        if box.type == Type.TEXT:
            own = {line.partition(":")[0] for line in box.fields}
            is_prefixed = text_boxes.languages_of(box) or own.intersection(codes)
            if is_prefixed and (lacking := [code for code in codes if code not in own]):
                message = (
                    f"{{}} has no line for {listed(lacking)}. Those participants see all its "
                    "lines, prefixes included."
                )
                yield of_element(level, id_, "missing-language", message)


def _slide(study: Study, file: str) -> Iterator[StudyProblem]:
    slide = Slide.from_bytes(study.files[file])
    if not slide.starts_with_block:
        message = (
            f"A slide's file must start with {LABEL} and a name. "
            "The participant sees raw text, or is stuck."
        )
        can_wrap = "§" not in slide.source and slide.source.strip("\ufeff \t\r\n")
        wrap = fix("Make the text a block", edit_slide, file, _as_block) if can_wrap else None
        yield in_file(file, "bad-slide", message, 1, wrap)
        return
    last = {block.label: at for at, block in enumerate(slide.blocks)}
    for at, block in enumerate(slide.blocks):
        if last[block.label] != at:
            message = (
                f"A later block has the label {quoted(block.label)} too, and its text is shown "
                "in place of this one."
            )
            label = f"{block.label}_{at + 1}"
            relabel = fix(f"Label it {label}", edit_slide, file, edits.set_label, at, label)
            yield in_file(file, "missing-language", message, block.line, relabel, (at,))
        for message in _losses(block, study.languages):
            yield in_file(file, "missing-language", message, block.line, subjects=(at,))
    offers_tutorial = file.startswith(f"{FOLDERS['special']}retut/")
    for code in study.languages:
        bottom = layout.continue_button(slide, code, offers_tutorial).bottom
        if (excess := round(bottom - layout.FOOTER_TOP)) > 0:
            message = (
                f"In {code.upper()}, Continue ends {excess} pixels below the screen's usable part, "
                "so the participant may not reach it. Shorten the last text, or move it up."
            )
            at = len(slide.blocks) - 1
            yield in_file(file, "under-controls", message, slide.blocks[at].line, subjects=(at,))


def _losses(block: TextBlock, languages: tuple[str, ...]) -> Iterator[str]:
    name = f"The text {quoted(block.label)}"
    if lacking := [code.upper() for code in languages if block.own_text(code) is None]:
        seen = "English" if block.own_text("en") is not None else quoted(block.text("en"))
        yield f"{name} has no {listed(lacking)}. Those participants see {seen}."
    for piece in block.source.split("§")[1:]:
        key, colon, _ = piece.partition(":")
        if piece.strip() and not (colon and len(key.split()) == 1):
            yield f"{name} loses {quoted('§' + piece.strip())}, since § starts a new field."


def _as_block(slide: Slide) -> Slide:
    return edits.add_block(Slide(), {"en": slide.source.removeprefix("\ufeff")})
