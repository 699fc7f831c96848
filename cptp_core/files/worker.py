"""The parsers' process: it answers each file on its standard input, until that is closed."""

import os
import pickle

from cptp_core.files import limits
from cptp_core.files.confinement import confine, watching
from cptp_core.files.parsers import parse


def serve() -> None:
    questions, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get into the answers
    confine(limits.PARSER_BYTES)
    while questions.peek(1):
        format, content, id, seconds = pickle.load(questions)
        with watching(seconds):
            results = parse(format, content, id)
        pickle.dump(results, answers)
        answers.flush()
        del content, results


if __name__ == "__main__":
    serve()
