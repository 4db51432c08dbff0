"""What the sheet shows beside the circuit: labels, the game's controls, and text boxes."""

from itertools import combinations, pairwise

import pytest
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from hre_studio import circuit
from hre_studio.circuit.model import screen
from hre_studio.circuit.model.labels import with_labels
from hre_studio.core.bundled import LEVELS
from hre_studio.ui.circuit.design.toolbox import PARTS, put
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.circuit.view.illustration import illustrate
from hre_studio.ui.editor.picture_options import PictureOptions
from hre_studio.ui.graphics.paint import bounds_of
from hre_studio.ui.graphics.shapes import Rect, TextShape
from hre_studio.ui.panels.problems import QUICK_FIX
from tests.support.circuits import element, lamp, two_switches, wire

LONG = "The third switch chooses which and gates can pass power."


def notes(wiring):
    return drawing.layers(wiring, drawing.unpowered(wiring.level), designer=True)


def box(rect):
    return screen.Box(*rect.corners[0], *rect.corners[1])


def drawn(studio):
    items = studio.editor.scene.items()
    return {
        i.text(): i.sceneBoundingRect() for i in items if isinstance(i, QGraphicsSimpleTextItem)
    }


def test_label_is_typed_in_properties_and_follows_its_element(gated):
    gated.click((200, 300))
    gated.set_field("Label", "carry <b>in")
    assert gated.level.labels == {3: "carry <b>in"}
    before = drawn(gated)["carry <b>in"]
    gated.drag((200, 300), (200, 350), (200, 400))
    assert drawn(gated)["carry <b>in"] == before.translated(0, 100)
    gated.set_field("Label", "")
    assert "§label" not in circuit.dumps(gated.level)
    assert "carry <b>in" not in drawn(gated)


def test_player_sees_neither_labels_nor_the_marks_of_the_controls(studio):
    studio.open(lamp("§label§1§enable"))
    assert {"enable", "Pens", "Time remaining (optional)"} <= drawn(studio).keys()
    studio.key("F6")
    assert not studio.editor.is_designer
    assert not drawn(studio)


@pytest.mark.parametrize("for_player", [False, True])
def test_only_the_designers_picture_has_labels(app, for_player):
    level = circuit.loads(lamp("§label§1§enable"))
    shapes = illustrate(level, PictureOptions(for_player=for_player), lambda: None).shapes
    assert any(isinstance(s, TextShape) and s.text == "enable" for s in shapes) != for_player


def test_labels_keep_clear_of_wires_and_of_each_other(app):
    # Wires run past switch 3 on both sides of its id.
    fence = element(6, "GND", 100, 260), element(7, "DangerSign", 400, 260), wire(6, 7)
    level = circuit.loads(circuit.dumps(two_switches("AndGate")) + "\n".join(fence))
    wiring = drawing.route_wires(with_labels(level, dict.fromkeys(range(2, 6), "data[10]")))
    labels = [box(bounds_of(label)) for (label,) in notes(wiring)["labels"].values()]
    runs = [box(Rect.around(run, 1)) for path in wiring.paths.values() for run in pairwise(path)]
    assert len(labels) == 4
    assert not any(label.meets(run) for label in labels for run in runs)
    assert not any(one.meets(other) for one, other in combinations(labels, 2))


def test_controls_that_come_and_go_are_dashed(gated):
    areas = {name: area for name, (area, _) in gated.layer("controls").items()}
    assert [name for name, area in areas.items() if area.dashed] == [
        "Simulate and Skip buttons",
        "time remaining",
    ]
    assert areas["pens"].rect.holds((50, 300)) and not areas["pens"].rect.holds((55, 300))


def test_battery_dragged_under_the_pens_is_warned_of_and_moved_back(gated):
    gated.drag((100, 300), (75, 300), (50, 300))
    gated.docks["problems"].bring_forward()
    gated.settle()
    assert gated.codes == ["under-controls"]
    table = gated.docks.problems.table
    gated.click_item(table, table.model().index(0, QUICK_FIX))
    assert (gated.level.elements[1].x, gated.codes) == (100, [])


@pytest.mark.parametrize("keys", [(), ("F6",)])
def test_text_takes_the_room_that_it_takes_in_the_game(studio, keys):
    """There, this block is 524 pixels wide, and its lines are 23 apart."""
    studio.open(lamp(element(5, "TextBox", 625, 400, LONG, "Try it.")))
    studio.key(*keys)
    first, second = drawn(studio)[LONG], drawn(studio)["Try it."]
    assert first.width() * screen.X_SCALE == pytest.approx(524, abs=1)
    assert first.center().x() == pytest.approx(625, abs=1)
    assert second.left() == pytest.approx(first.left(), abs=1)
    assert (second.top() - first.top()) * screen.Y_SCALE == pytest.approx(23)


def test_designer_sees_what_an_english_player_does_and_which_languages_there_are(studio):
    studio.open(lamp(element(5, "TextBox", 625, 400, "DE:Hallo", "EN:Hello: there")))
    assert [shape.text for shape in studio.layer("elements")[5]] == ["Hello", "EN, DE"]


@pytest.mark.parametrize("turns", [0, 1])
def test_no_id_of_a_bundled_level_sits_on_a_wire(app, turns):
    files = sorted(LEVELS.glob("circuit/*"))
    for file in files:
        text = file.read_text("utf-8")
        level = circuit.loads(text.replace("Gate§2", "Gate§1") if turns else text)
        wiring = drawing.route_wires(level)
        runs = [box(Rect.around(r, 1)) for path in wiring.paths.values() for r in pairwise(path)]
        ids = {ref: box(bounds_of(shape)) for ref, (shape,) in notes(wiring)["ids"].items()}
        assert len(ids) >= 3
        assert [ref for ref, place in ids.items() if any(map(place.meets, runs))] == [], file.name
    assert len(files) >= 24


def test_label_keeps_clear_of_the_captions_of_the_games_controls(app):
    level = circuit.loads("\n".join([element(0, "VCC", 100, 150), "§label§0§supply"]))
    ((label,),) = notes(drawing.route_wires(level))["labels"].values()
    captions = [box(bounds_of(caption)) for _, caption in drawing.controls_layer().values()]
    assert not any(map(box(bounds_of(label)).meets, captions))


@pytest.mark.parametrize(
    "part", [p for p in PARTS.values() if p.type not in ("TextBox", "Splitter")]
)
def test_toolbox_symbol_faces_the_way_that_its_element_is_placed(part):
    level, ids = put(circuit.loads("time§0"), part, (400, 300))
    placed = drawing.element_shapes(level.elements[ids[-1]], False, False, False, False)
    assert placed[0].angle == part.tool.icon[0].angle
