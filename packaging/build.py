"""Build dist/cptp-reviewer: a folder that runs on this kind of machine with no Python and no network.

python packaging/build.py [--ocr] [REQUIREMENT...]
"""

import argparse
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the self-contained folder dist/cptp-reviewer.")
    parser.add_argument("--ocr", action="store_true", help="include the reader for scans")
    parser.add_argument("requirements", nargs="*", help="for pip, such as an older version or a wheel's path")
    arguments = parser.parse_args()

    # A fresh environment, so that the folder holds the wheel and its dependencies and nothing else.
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(environment := Path(scratch, "environment"), with_pip=True)
        python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        project = f"{HERE.parent}[freeze{',ocr' * arguments.ocr}]"
        subprocess.run(
            [python, "-m", "pip", "install", "--no-compile", project, *arguments.requirements], check=True
        )
        places = ["--distpath", DIST, "--workpath", Path(scratch, "work")]
        freeze = [python, "-m", "PyInstaller", "--noconfirm", *places, HERE / "cptp-reviewer.spec"]
        subprocess.run(freeze, check=True, cwd=scratch)
    print(f"Built {DIST / 'cptp-reviewer'}")


if __name__ == "__main__":
    main()
