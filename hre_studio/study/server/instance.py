"""Writes ReverSim's instance folder: a study, laid over a copy of the game's stock files."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hre_studio.core.bundled import RESOURCES
from hre_studio.core.files import copy_if_absent, visible_files
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import listed, numbered
from hre_studio.study.checks.assets import STOCK_FILES
from hre_studio.study.config import storage
from hre_studio.study.config.settings import DEFAULT_ASSET_PATH
from hre_studio.study.config.study import ASSETS, Study, file_at
from hre_studio.study.server.checkout import SOURCE, Checkout
from hre_studio.study.server.environment import removed_on_failure
from hre_studio.study.slides.texts import has_gaps

CONF, DATABASE, INSTRUCTIONS = "conf", "statistics/reversim.db", "README.html"
_UWSGI_CONFIG = "reversim_uwsgi.ini"


def entry_path(group: str, **more: str) -> str:
    """The address at which a group's participants start, without the server's."""
    return f"/welcome?{urlencode({'group': group, **more}, errors='replace')}"


def lay_out(study: Study, source: Path | None, checkout: Checkout, instance: Path) -> None:
    """Fills an empty folder. `source` is the study's folder, which has its pictures."""
    conf = instance / CONF
    storage.save_copy(study, conf, source)
    assets = storage.path_of(study, conf, ASSETS)
    for stock in (checkout.assets / name for name in STOCK_FILES):
        for file in visible_files(stock) if stock.is_dir() else [stock]:
            copy_if_absent(file, assets / file.relative_to(checkout.assets))
    for folder in filter(None, (source, checkout.example_conf)):
        copy_if_absent(folder / _UWSGI_CONFIG, conf / _UWSGI_CONFIG)


@contextmanager
def new_run_folder(runs: Path, source: Path | None) -> Iterator[Path]:
    """Makes a folder that no earlier run has used, and removes it if the start fails."""
    runs.mkdir(parents=True, exist_ok=True)
    study = source.resolve().name[:60] if source else "untitled"
    name = f"{study}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    for folder in map(runs.joinpath, numbered(name)):
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        with removed_on_failure(folder):
            yield folder.resolve()
        return


def consent_warning(study: Study) -> str:
    """A sentence that names the consent texts which still have gaps, if there are any."""
    addresses = (
        group.rules.disclaimer(code) or ""
        for group in study.groups.values()
        for code in study.languages
    )
    names = (file_at(at) for at in dict.fromkeys(addresses) if has_gaps(study.page(at) or ""))
    assets = (study.asset_path or DEFAULT_ASSET_PATH).removeprefix(f"{CONF}/").rstrip("/")
    pages = [f"{assets}/{name.removeprefix(ASSETS)}" for name in names if name]
    return f"Before anybody takes part, fill in the gaps of {listed(pages)}." if pages else ""


def export(study: Study, source: Path | None, checkout: Checkout, target: Path) -> None:
    """Writes the instance and its instructions into a folder that is new or empty."""
    target = target.resolve()
    own = [source, storage.path_of(study, source, ASSETS)] if source else []
    for folder in (checkout.folder, *own):
        if target.is_relative_to(folder.resolve()):
            raise Refusal(f"Choose a folder outside {folder}.")
    if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
        raise Refusal(f"{target} exists already, and might hold results. Choose a new folder.")
    draft = target.with_name(f".hre-studio-{os.urandom(6).hex()}")
    draft.mkdir(parents=True)
    with removed_on_failure(draft):
        lay_out(study, source, checkout, draft)
        (draft / INSTRUCTIONS).write_bytes(_instructions(study, target.name))
        if target.exists():
            target.rmdir()
        draft.rename(target)


def _instructions(study: Study, title: str) -> bytes:
    loader = FileSystemLoader(RESOURCES / "server")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    assets = study.asset_path or DEFAULT_ASSET_PATH
    return (
        pages.get_template("instructions.html")
        .render(
            title=title,
            source=SOURCE,
            database=DATABASE,
            mounts=[shlex.quote(name) for name in dict.fromkeys([CONF, assets.partition("/")[0]])],
            groups={name: entry_path(name) for name in study.groups},
            languages=study.languages,
        )
        .encode(errors="replace")
    )
