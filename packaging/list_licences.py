"""The licences of everything in the frozen folder. PyInstaller's recipe calls `gather`."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from cptp_core.paths import FONT

LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
PYTHON = re.compile("(?:lib)?python3")
SHARE = Path("/usr/share")


def gather(folder: Path, binaries: Iterable[Path]) -> None:
    """`binaries` are the libraries that were copied in, by their paths on this machine."""
    shutil.copytree(Path(__file__).with_name("licences"), folder)  # Qt's wheels hold no copy of theirs
    shutil.copy(FONT.with_name("LICENSE.txt"), folder / "font.txt")
    standard_library = Path(sysconfig.get_path("stdlib"))
    python = Path(sys.base_prefix) if sys.platform == "win32" else standard_library
    shutil.copy(python / "LICENSE.txt", folder / "Python.txt")
    wheels = Path(sysconfig.get_path("platlib")).resolve()
    libraries = sorted(
        path
        for path in set(binaries)
        if not (path.is_relative_to(standard_library) or PYTHON.match(path.name))
    )
    inside = [path for path in libraries if path.resolve().is_relative_to(wheels)]
    sections = {
        "Python packages. Their licences are in the folders of the same names.": _python_packages(folder),
        "Libraries that those packages' makers built into them.": _vendored(inside),
        "Libraries of the machine that built this folder. Their licences are in system/.": _system_libraries(
            folder / "system", [path for path in libraries if path not in inside]
        ),
    }
    text = "\n\n".join("\n".join([heading, "", *lines]) for heading, lines in sections.items())
    (folder / "index.txt").write_text(f"{text}\n", "utf-8")


def _python_packages(folder: Path) -> Iterator[str]:
    for package in sorted(
        (one for one in distributions() if one.name != "pip"), key=lambda p: p.name.lower()
    ):
        for file in package.files or ():
            if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc"):
                _copy(Path(file.locate()), folder / package.name / Path(*file.parts[1:]))
        yield f"{package.name} {package.version}: {_licence_of(package)}"


def _licence_of(package: Distribution) -> str:
    about = package.metadata
    classified = [one.rpartition(" :: ")[2] for one in about.get_all("Classifier", []) if "License ::" in one]
    return about["License-Expression"] or ", ".join(classified) or (about["License"] or "?").splitlines()[0]


def _vendored(libraries: list[Path]) -> Iterator[str]:
    for place in sorted({path.parent for path in libraries if path.parent.suffix == ".libs"}):
        yield f"{place.stem}: {', '.join(path.name for path in libraries if path.parent == place)}"
    if icu := [path.name for path in libraries if path.name.startswith("libicu")]:
        yield f"PySide6: {', '.join(icu)}"


def _system_libraries(folder: Path, libraries: list[Path]) -> Iterator[str]:
    """Debian, Kylin and UOS keep each package's copyright file, which may refer to a common licence."""
    by_package = defaultdict[str, list[str]](list)
    for path in libraries:
        by_package[_package_of(path)].append(path.name)
    if unowned := by_package.pop("", None):
        yield f"From no system package, so with no licence here: {', '.join(unowned)}"
    for package, names in sorted(by_package.items()):
        name = package.partition(":")[0]
        _copy(SHARE / "doc" / name / "copyright", folder / f"{name}.txt")
        source = _dpkg_query("--show", "--showformat=${source:Package} ${source:Version}", package)
        yield f"{name}, from the source package {source}: {', '.join(names)}"
    if by_package:
        shutil.copytree(SHARE / "common-licenses", folder / "common-licenses")


def _package_of(library: Path) -> str:
    """A package may list its file under /lib, which is now a link to /usr/lib."""
    real = str(library.resolve())
    return _dpkg_query("--search", real, real.removeprefix("/usr")).partition(": ")[0]


def _dpkg_query(*arguments: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
