"""The slides and the consent text that a new study starts with, in English and German."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hre_studio.study.slides import edits
from hre_studio.study.slides.slide import Slide


class SlideText(NamedTuple):
    """A heading and a text in each language."""

    en: tuple[str, str]
    de: tuple[str, str]

    def slide(self, languages: Sequence[str]) -> Slide:
        """A slide in these languages. Any other gets English from the game, until translated."""
        texts = {"en": self.en, **({"de": self.de} if "de" in languages else {})}
        headings, bodies = ({code: pair[n] for code, pair in texts.items()} for n in (0, 1))
        return edits.add_block(edits.add_block(Slide(), headings, edits.HEADING), bodies)


BLANK = SlideText(("Heading", "Text"), ("Überschrift", "Text"))
QUALIFICATION = SlideText(
    (
        "Practice",
        "A few circuits will show whether the elements are clear.\n\n"
        "After two wrong answers on one circuit, you see the course again.",
    ),
    (
        "Übung",
        "Einige Schaltungen zeigen, ob die Bauteile klar sind.\n\n"
        "Nach zwei falschen Antworten bei einer Schaltung sehen Sie den Kurs noch einmal.",
    ),
)
TASKS = SlideText(
    (
        "Your tasks",
        "Set the switches so that every bulb lights up and no danger sign gets current.\n\n"
        "Work out your answer first, then confirm it. You can draw on the circuit with the pens.",
    ),
    (
        "Ihre Aufgaben",
        "Stellen Sie die Schalter so, dass jede Lampe leuchtet und kein Warnschild Strom bekommt."
        "\n\nÜberlegen Sie zuerst, und bestätigen Sie dann Ihre Antwort. "
        "Mit den Stiften können Sie in die Schaltung zeichnen.",
    ),
)
PAUSE = SlideText(
    ("Time for a break", "Rest your eyes for a moment. You can go on in {XX:XX}."),
    ("Zeit für eine Pause", "Ruhen Sie Ihre Augen kurz aus. Es geht weiter in {XX:XX}."),
)
REPEAT_TUTORIAL = SlideText(
    ("Ready?", "Go on to the tasks, or take the course on elements once more."),
    ("Bereit?", "Gehen Sie weiter zu den Aufgaben, oder wiederholen Sie den Kurs."),
)
THINK_ALOUD = {
    "concurrent": SlideText(
        ("Think aloud", "While you work on the next circuit, say all that goes through your mind."),
        ("Laut denken", "Sprechen Sie bei der nächsten Schaltung alles aus, was Sie denken."),
    ),
    "retrospective": SlideText(
        ("Look back", "Please tell us, step by step, how you went about the last circuit."),
        ("Rückblick", "Erzählen Sie bitte Schritt für Schritt, wie Sie eben vorgegangen sind."),
    ),
}

_CONSENT = {
    "en": """<h1>Information and consent</h1>
<p>In this study you solve puzzles about digital circuits. It takes about [number] minutes.
It is run by [name and institution], in order to [purpose].</p>
<p>The game records your clicks, your times and pictures of your drawings under a random pseudonym.
[Say where the data is kept, for how long, and who can see it.]</p>
<p>Taking part is voluntary, and you can stop at any time. For questions, or to have your data
deleted, write to [address].</p>
<p>By accepting, you confirm that you have read this and agree to take part.</p>
""",
    "de": """<h1>Information und Einwilligung</h1>
<p>In dieser Studie lösen Sie Rätsel zu digitalen Schaltungen. Das dauert etwa [Zahl] Minuten.
Die Studie wird von [Name und Einrichtung] durchgeführt, um [Zweck].</p>
<p>Das Spiel speichert Ihre Klicks, Ihre Zeiten und Bilder Ihrer Zeichnungen unter einem zufälligen
Pseudonym. [Angeben, wo und wie lange die Daten liegen und wer sie einsehen kann.]</p>
<p>Die Teilnahme ist freiwillig, und Sie können jederzeit aufhören. Bei Fragen oder zum Löschen
Ihrer Daten schreiben Sie an [Adresse].</p>
<p>Mit dem Akzeptieren bestätigen Sie, dass Sie dies gelesen haben und teilnehmen möchten.</p>
""",
}
_GAPS = re.findall(r"\[.*?\]", "".join(_CONSENT.values()))


def consent(language: str) -> str:
    """HTML with gaps in square brackets. The welcome page adds its own Accept."""
    return _CONSENT.get(language, _CONSENT["en"])


def has_gaps(html: str) -> bool:
    """Whether one of the gaps of `consent` is left. Other square brackets are the author's."""
    return any(gap in html for gap in _GAPS)


def accept_button(language: str) -> str:
    """The button that a consent text needs in a GameIntro phase."""
    return f"<button>{'Akzeptieren' if language == 'de' else 'Accept'}</button>\n"
