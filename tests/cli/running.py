"""The command in a process of its own, where the system can be made to fail it."""

import ctypes
import os
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX limits")

COMMAND = [sys.executable, "-m", "blastmap"]
TIMEOUT_S = 120
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def run(*arguments, folder, caps=None, **streams):
    def apply_caps():
        # Root may otherwise write anywhere, and tests often run as root in a container.
        if sys.platform == "linux" and os.geteuid() == 0:
            ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)
        for name, most in (caps or {}).items():
            resource.setrlimit(getattr(resource, name), (most, most))

    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=folder,
        preexec_fn=apply_caps,
        timeout=TIMEOUT_S,
        encoding="utf-8",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


def refusal(process):
    """The one line with which a run ended."""
    assert process.returncode == 1, process.stderr
    assert not process.stdout
    (line,) = process.stderr.splitlines()
    assert line.startswith("blastmap: ")
    return line
