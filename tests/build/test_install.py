"""The package works on its own, outside the checkout."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def wheel(folder):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", folder, folder=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_all_that_the_demo_needs(tmp_path):
    zipfile.ZipFile(wheel(tmp_path)).extractall(tmp_path)
    where = run(sys.executable, "-c", "import keytile; print(keytile.__file__)", folder=tmp_path)
    assert Path(where.decode().strip()).is_relative_to(tmp_path)
    assert json.loads(run(sys.executable, "-m", "keytile", "demo", "--json", folder=tmp_path))[
        "steps"
    ]


@pytest.mark.regress
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_in_a_new_environment(tmp_path, source):
    package = wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "env", folder=tmp_path)
    run(tmp_path / "env/bin/pip", "install", "--quiet", package, folder=tmp_path)
    assert json.loads(run(tmp_path / "env/bin/keytile", "demo", "--json", folder=tmp_path))["steps"]
