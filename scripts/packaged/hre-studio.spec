"""Tells PyInstaller what goes into the packaged folder. Run it through scripts/package."""

import runpy
import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import hre_studio
from hre_studio.core.bundled import RESOURCES

HERE, WORK = Path(globals()["SPECPATH"]), Path(globals()["workpath"])
PACKAGE = Path(hre_studio.__file__).parent
UNUSED_MODULES = ["readline", "tkinter", "setuptools", "PySide6.QtNetwork", "qtpy"]
# Each of these would bring large libraries along, and the virtual keyboard is under the GPL.
UNUSED_PLUGINS = "eglfs", "gtk3", "linuxfb", "minimal", "qpdf", "virtualkeyboard", "vkkhr", "vnc"
UNUSED_PLUGINS += "egldeviceintegrations", "plugins/generic"
# A Linux desktop has the rest, and its drivers and settings need its own versions of them.
SYSTEM_LIBRARIES = ["libbz2*", "libcrypto*", "libffi*", "liblzma*", "libsqlite3*", "libssl*"]
SYSTEM_LIBRARIES += [f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "util")]
SYSTEM_LIBRARIES += ["libxcb-render-util.*"]


def own_modules():
    """Commands and child processes are imported by name, which PyInstaller cannot follow."""
    for path in PACKAGE.rglob("*.py"):
        if not path.is_relative_to(RESOURCES):
            name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            yield name.removesuffix(".__init__")


def icon():
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "symbols" / "logo.svg")).render(painter)
    image.save(path := str(WORK / "hre-studio.png"))
    return path


def without_unused_plugins():
    """They must go before the analysis, which collects the libraries that they need."""
    for path in (PACKAGE.parent / "PySide6").glob("**/plugins/*/*"):
        if any(name in path.relative_to(PACKAGE.parent).as_posix() for name in UNUSED_PLUGINS):
            path.unlink()


without_unused_plugins()
found = Analysis(
    [HERE / "start.py"],
    hiddenimports=[*own_modules(), "qtawesome", "shipped_cache"],
    excludes=UNUSED_MODULES,
    datas=[
        *collect_data_files("hre_studio"),
        (RESOURCES / "server" / "launch.py", "hre_studio/resources/server"),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # Numba keys its cache by the kernel's source files.
    module_collection_mode={"hre_studio.grid.solver.kernel": "py"},
)
found.exclude_system_libraries(SYSTEM_LIBRARIES)
found.datas = [
    entry
    for entry in found.datas
    if "translations" not in (parts := Path(entry[0]).parts)
    and (parts[0] != "qtawesome" or parts[-1].startswith("materialdesignicons6"))
]
# This hook would make Matplotlib list the fonts at each start, in a folder that a kill leaves.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]
picture = icon()
windows = {"icon": picture, "hide_console": "hide-early"} if sys.platform == "win32" else {}
program = EXE(PYZ(found.pure), scripts, exclude_binaries=True, name="hre-studio", **windows)
folder = Path(COLLECT(program, found.binaries, found.datas, name="hre-studio", upx=False).name)

if sys.platform == "linux":
    shutil.copy(picture, folder)
    shutil.copy(HERE / "add-to-menu", folder)
entries = *scripts, *found.pure, *found.binaries, *found.datas
sources = [Path(source) for _, source, _ in entries]
runpy.run_path(str(HERE / "notices.py"))["write"](sources, folder / "licences")
