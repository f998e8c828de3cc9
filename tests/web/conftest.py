import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real command on a free port, with a temporary folder of its own."""
    scratch = tmp_path_factory.mktemp("server")
    command = [sys.executable, "-m", "kata_kunci", "serve", "--port", "0"]
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            greeting = process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
            assert address, greeting
            yield SimpleNamespace(url=address[0], port=int(address[1]), pid=process.pid, scratch=scratch)
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
