"""Where both frozen programs start, and their child processes, which have no interpreter to call."""

import multiprocessing
import sys
from pathlib import Path

from cptp_core.files.isolation import COMMAND

multiprocessing.freeze_support()  # a docket's worker ends here
if sys.argv[1:] == COMMAND[1:]:
    from cptp_core.files.worker import serve as main
elif Path(sys.executable).stem == "cptp":
    from cptp_core.cli import main
else:
    from reviewer_app.launch import main
main()
