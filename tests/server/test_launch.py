import os
import signal
import socket
import subprocess

import pytest

from tests.browser.driver import BLASTMAP, Server


def test_a_port_in_use_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        run = subprocess.run([*BLASTMAP, port], capture_output=True, text=True, timeout=120)
    assert run.returncode == 1
    assert (
        run.stderr
        == f"blastmap: Port {port} is in use or not allowed. Choose another with --port.\n"
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send.")
def test_ctrl_c_ends_the_server_cleanly(tmp_path):
    with Server(tmp_path) as server:
        server.process.send_signal(signal.SIGINT)
        # If it lands in an import, Python may end by the signal, which a shell reports as 130 too.
        assert server.process.wait(120) in (0, 130, -signal.SIGINT)
    assert "Traceback" not in server.log.read_text()
