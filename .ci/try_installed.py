"""Run by an installed blastmap's own Python, away from the checkout: are its files all there?"""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

command = str(Path(sys.executable).with_name("blastmap"))
strike = [command, "rings", "--at", "Chicago", "--yield", "1Mt", "-o"]
features = json.loads(subprocess.check_output([*strike, "-"]))["features"]
assert len(features) == 11, features
for name in ("map.png", "map.html"):
    subprocess.check_call([*strike, name])

with socket.create_server(("127.0.0.1", 0)) as spare:
    port = spare.getsockname()[1]
server = subprocess.Popen(
    [command, "app", "--no-browser", "--port", str(port)], env=os.environ | {"BLASTMAP_HOME": "."}
)
try:
    for _ in range(300):
        time.sleep(0.1)
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
    fetch = build_opener(ProxyHandler({})).open
    assert b"blastmap/app.js" in fetch(f"http://127.0.0.1:{port}/blastmap/map").read()
    assert fetch(f"http://127.0.0.1:{port}/blastmap/scripts/ui/static/main.js").read()
    assert json.load(fetch(f"http://127.0.0.1:{port}/blastmap/cells/0-0-0"))["land"]
finally:
    server.terminate()
    server.wait()
print("The installed package works.")
