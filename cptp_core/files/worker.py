"""The parsers' process: it answers each file on its standard input, until that is closed."""

import os
import pickle
import sys

from cptp_core.files import limits
from cptp_core.files.parsers import parse
from cptp_core.files.watchdog import watching


def serve() -> None:
    questions, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get into the answers
    _limit_memory()
    while questions.peek(1):
        format, content, id, seconds = pickle.load(questions)
        with watching(seconds):
            results = parse(format, content, id)
        pickle.dump(results, answers)
        answers.flush()
        del content, results


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > limits.PARSER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_BYTES, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the case


if __name__ == "__main__":
    serve()
