"""Work counted in calls, which no busy machine can disturb. The benchmarks measure time."""

import cProfile


def calls(work, *arguments):
    with cProfile.Profile() as profile:
        work(*arguments)
    return sum(entry.callcount for entry in profile.getstats())
