"""Add the desktop entry, the icon and the licences to the frozen folder. build.py runs it."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

from cptp_core.paths import RESOURCES

HERE = Path(__file__).parent
LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def licence_of(package: Distribution) -> str:
    about = package.metadata
    classified = [one.rpartition(" :: ")[2] for one in about.get_all("Classifier", []) if "License ::" in one]
    return about["License-Expression"] or ", ".join(classified) or (about["License"] or "?").splitlines()[0]


def gather_licences(folder: Path) -> None:
    shutil.copytree(HERE / "licences", folder)  # Qt's wheels hold no copy of theirs
    shutil.copy(RESOURCES / "fonts" / "LICENSE.txt", folder / "font.txt")
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")
    shutil.copy(python, folder / "Python.txt")
    packages = sorted((one for one in distributions() if one.name != "pip"), key=lambda one: one.name.lower())
    for package in packages:
        for file in package.files or ():
            if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc"):
                (target := folder / package.name / Path(*file.parts[1:])).parent.mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copy(file.locate(), target)
    lines = (f"{package.name} {package.version}: {licence_of(package)}\n" for package in packages)
    (folder / "index.txt").write_text("".join(lines), "utf-8")


def main(folder: Path) -> None:
    shutil.copytree(HERE / ("windows" if sys.platform == "win32" else "linux"), folder, dirs_exist_ok=True)
    shutil.copy(RESOURCES / "icons" / "app.svg", folder / "cptp-reviewer.svg")
    gather_licences(folder / "licences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
