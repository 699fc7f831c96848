# PyInstaller's recipe; build.py runs it. One folder, which keeps the LGPL libraries replaceable.
import runpy
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageQt
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from cptp_core.paths import RESOURCES

reader = QImageReader(str(RESOURCES / "icons" / "app.svg"))
reader.setScaledSize(QSize(256, 256))
ImageQt.fromqimage(reader.read()).save(icon := Path(workpath, "app.ico"))

# Commands, views, database drivers and the encoding detector are imported by name.
by_name = ["cptp_core", "reviewer_app", "chardet", *filter(find_spec, ["rapidocr"])]
analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    hiddenimports=[name for package in by_name for name in collect_submodules(package)]
    + ["psycopg", "psycopg_binary", "sqlalchemy.dialects.postgresql.psycopg"],
    datas=[file for package in [*by_name, "textblob"] for file in collect_data_files(package)]
    + collect_data_files("cptp_core.store", include_py_files=True, includes=["migrations/**/*.py"])
    + copy_metadata("cptp-reviewer"),
    excludes=["matplotlib", "onnx", "readline", "setuptools", "tkinter", "torch"],
    module_collection_mode={
        "docx": "pyz+py",  # it finds its templates by way of docx/parts/..
        "psycopg": "py",  # LGPL, so it must be replaceable
    },
)
unused = ("jieba/analyse/", "jieba/lac_small/", "jieba/posseg/", "nltk_data/")
data = [entry for entry in analysis.datas if not Path(entry[0]).as_posix().startswith(unused)]

modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(icon) if sys.platform == "win32" else None,
    )
    for name, console in [("cptp", True), ("cptp-reviewer", False)]
]
folder = Path(COLLECT(*programs, analysis.binaries, data, name="cptp-reviewer").name)

shutil.copytree(Path(SPECPATH, "windows" if sys.platform == "win32" else "linux"), folder, dirs_exist_ok=True)
shutil.copy(RESOURCES / "icons" / "app.svg", folder / "cptp-reviewer.svg")
binaries = [Path(source) for _, source, kind in analysis.binaries if kind != "SYMLINK"]
runpy.run_path(str(Path(SPECPATH, "list_licences.py")))["gather"](folder / "licences", binaries)
