"""The commands that change the theme and the animation."""

from dataclasses import dataclass
from functools import partial

from hre_studio.ui.graphics.look import Look
from hre_studio.ui.graphics.theme import THEMES
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.widgets.commands import Handlers


@dataclass(frozen=True)
class Preferences:
    """Applies the user's choices, and keeps them in the settings."""

    settings: Settings
    look: Look

    @property
    def animates(self) -> bool:
        return self.settings.get("animate", True)

    def switch_theme(self, name: str) -> None:
        self.look.switch(name)
        self.settings.update(theme=name)

    def handlers(self) -> Handlers:
        handlers: Handlers = {"animate": lambda: self.settings.update(animate=not self.animates)}
        return handlers | {f"theme-{name}": partial(self.switch_theme, name) for name in THEMES}

    def checked(self) -> set[str]:
        return {f"theme-{self.look.theme.name}", "animate" if self.animates else ""}
