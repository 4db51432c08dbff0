import pytest

from hre_studio.study.lists.checks import review
from hre_studio.study.lists.folder import BESIDE_THE_LIST
from tests.study.lists.samples import list_of, pool, slide
from tests.support.circuits import lamp
from tests.support.commands import written

TEXT = "§Label:hello\n§EN:Hello\n"


@pytest.fixture
def folder(tmp_path):
    levels = written(tmp_path / BESIDE_THE_LIST / "a", lamp()).parent
    files = {
        "infoPanel/start.txt": TEXT,
        "infoPanel/marked.txt": "\ufeff\r\n" + TEXT,
        "infoPanel/part#1.txt": TEXT,
        "infoPanel/raw.txt": "Hello",
        "infoPanel/empty.txt": "",
        "infoPanel/old.txt": TEXT.encode("windows-1252"),
        "special/pause/rest.txt": TEXT,
        "special/other/x.txt": TEXT,
    }
    for name, content in files.items():
        written(levels.parent / name, content)
    return levels


def test_slides_that_the_game_shows_pass(folder):
    level_list = list_of(
        p=pool(
            slide("start.txt"),
            slide("marked.txt", type="text"),
            slide("pause/rest.txt", type="special"),
            slide("covert", type="tutorial"),
            slide("camouflage", type="tutorial"),
            "a",
        ),
        web=pool(slide("start.txt"), slide("/assets/task.html?x=1#y", type="iframe")),
    )
    assert review(level_list, folder).problems == []


@pytest.mark.parametrize(
    ("type_", "name", "code", "label"),
    [
        ("tutorial", "camouflaged", "bad-slide", "Name it camouflage"),
        ("tutorial", "Covert", "bad-slide", "Name it covert"),
        ("tutorial", "xor", "bad-slide", "Remove it"),
        ("special", "rest.txt", "bad-slide", "Name it pause/rest.txt"),
        ("special", "other/x.txt", "bad-slide", None),
        ("special", "retut/rest.txt", "missing-file", None),
        ("localLevel", "a", "bad-slide", "Make the type level"),
        ("url", "/assets/task.html", "bad-slide", None),
        ("info", "start", "missing-file", "Name it start.txt"),
        ("text", "slide", "missing-file", None),
        ("info", "part#1.txt", "missing-file", "Use a copy named part-1.txt"),
        ("info", "raw.txt", "bad-slide", None),
        ("info", "empty.txt", "bad-slide", None),
        ("info", "old.txt", "encoding", None),
    ],
)
def test_faulty_slide_has_its_code_and_fix(type_, name, code, label, folder):
    level_list = list_of(p=pool(slide(name, type=type_), "a"))
    [problem] = review(level_list, folder).problems
    fix = problem.quick_fix
    assert (problem.code, problem.is_error, fix and fix.label) == (code, True, label)
    assert not fix or review(fix.apply(level_list), folder).problems == []


def test_without_a_folder_of_slides_a_missing_one_is_a_warning(tmp_path):
    [problem] = review(list_of(p=pool(slide("goal.txt"))), tmp_path / BESIDE_THE_LIST).problems
    assert (problem.code, problem.is_error) == ("missing-file", False)


def test_with_levels_from_elsewhere_only_the_names_of_slides_are_checked(tmp_path):
    [problem] = review(list_of(p=pool(slide("goal.txt"), slide("why?.txt"))), tmp_path).problems
    assert problem.message.startswith("p.levels[1].name: The browser cannot ask")
