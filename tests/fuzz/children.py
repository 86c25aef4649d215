"""Cases run in forked children under caps, so that a crash, a hang or greed is only a verdict."""

import collections
import os
import resource
import signal
import traceback
from pathlib import Path

MEMORY_BYTES = 1_000_000_000  # Beyond what the parent holds.
CPU_S = 10


def in_children(work, numbers, cpu_s=CPU_S):
    """Yields each number and what `work` said of it. A case that kills its child costs no other."""
    waiting = collections.deque(numbers)
    while waiting:
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                _work_under_caps(work, waiting, writer, cpu_s)
            finally:
                os._exit(0)
        os.close(writer)
        with os.fdopen(reader, encoding="ascii") as lines:
            for line in lines:
                yield waiting.popleft(), line.strip()
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if waiting:
            cause = signal.Signals(-code).name if code < 0 else f"exit code {code}"
            yield waiting.popleft(), "out of time" if cause == "SIGPROF" else f"killed by {cause}"


def _work_under_caps(work, numbers, pipe, cpu_s):
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for number in numbers:
        signal.setitimer(signal.ITIMER_PROF, cpu_s)  # Unhandled, so it ends compiled code too.
        try:
            outcome = work(number)
        except Exception as error:
            outcome = _described(error)
        os.write(pipe, ascii(outcome)[1:-1].encode() + b"\n")


def _described(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [each for each in frames if "/lib/python" not in each.filename and "/" in each.filename]
    place = "/".join(Path(ours[-1].filename).parts[-2:])
    return f"{type(error).__name__} at {place}:{ours[-1].lineno}: {str(error)[:150]}"
