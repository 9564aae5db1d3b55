import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from flows import tiny_library

from keytile.build import firmware
from keytile.config import Config
from keytile.device.device import Device
from keytile.device.program import run_program
from keytile.errors import InputError
from keytile.flows import sky130

TESTS = Path(__file__).parent


@pytest.fixture(params=list(Config))
def config(request):
    return request.param


@pytest.fixture
def device(config):
    """A fresh device in each configuration."""
    with Device(config) as device:
        yield device


@pytest.fixture
def fast():
    """A fresh device, for what does not depend on the configuration."""
    with Device(Config.FAST) as device:
        yield device


@pytest.fixture(scope="session")
def tiny_liberty(tmp_path_factory):
    """A dozen cells, with the names and the pins of sky130's."""
    path = tmp_path_factory.mktemp("library") / "tiny.lib"
    path.write_text(tiny_library.text())
    return path


@pytest.fixture
def sky130_liberty():
    """The real cell library. Without it, the test is skipped."""
    try:
        return sky130.locate()
    except InputError as error:
        pytest.skip(str(error))


class CommandLine:
    """Runs the installed `keytile` in a test's own folder."""

    def __init__(self, folder):
        self.folder = folder
        self.program = Path(sys.executable).with_name("keytile")

    def __call__(self, *arguments, status=0, stdin=b""):
        command = [self.program, *map(str, arguments)]
        process = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True)
        assert process.returncode == status, process.stderr
        return process

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def error(self, *arguments, status=2, stdin=b""):
        """The one line of a command that fails and writes nothing else."""
        process = self(*arguments, status=status, stdin=stdin)
        assert process.stdout == b""
        (line,) = process.stderr.decode().splitlines()
        return line


@pytest.fixture
def keytile(tmp_path):
    return CommandLine(tmp_path)


@pytest.fixture
def run_c(tmp_path):
    """Runs a C file of tests/firmware on the SoC. It must end with zero. Returns its output."""

    def run(name, *options, config=Config.FAST):
        program, output = tmp_path / "program.elf", bytearray()
        options = [*firmware.STRICT, f"-I{TESTS / 'firmware'}", *options]
        firmware.link([TESTS / "firmware" / name], options, program)
        ending = run_program(program, output.extend, config)
        assert (ending.trap, ending.status) == (None, 0), output.decode()
        return output.decode()

    return run


@pytest.fixture
def port(keytile):
    """Starts `keytile serve` with some options, and returns the path of its pseudo-terminal."""
    with ExitStack() as cleanup:

        def start(*options):
            command = [keytile.program, "serve", *options]
            server = subprocess.Popen(
                command, cwd=keytile.folder, stdout=subprocess.PIPE, text=True
            )
            cleanup.enter_context(server)
            cleanup.callback(server.terminate)
            return server.stdout.readline().strip()

        yield start
