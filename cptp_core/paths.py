"""Where the product's resources and the user's data live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
FONT = RESOURCES / "fonts" / "serif.ttf"  # all of GBK, so that reports need no font on the machine


def home() -> Path:
    """The folder for the log, the library and settings, created for its owner alone."""
    folder = Path(os.environ.get("CPTP_HOME") or platformdirs.user_data_dir("cptp-reviewer", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
