import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from keytile.build import cache


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYTILE_CACHE", str(tmp_path / "cache"))


def test_content_decides_what_is_built_again(tmp_path):
    source, builds = tmp_path / "source", []
    for text in ("one", "one", "two", "one"):
        source.write_text(text)
        cache.cached("kind", [source], builds.append)
    assert len(builds) == 2


def test_commands_that_start_at_once_share_one_build():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.2)
        (folder / "result").write_text("whole")

    def command(_):
        return (cache.cached("kind", ["same"], build) / "result").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(command, range(4))) == ["whole"] * 4
    assert len(builds) == 1


def test_an_interrupted_build_leaves_nothing_that_counts():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("kind", ["same"], interrupted)
    assert not (cache.cached("kind", ["same"], lambda _: None) / "half").exists()


def test_a_cache_that_make_cannot_use_is_refused_before_any_download(
    keytile, tmp_path, monkeypatch
):
    monkeypatch.setenv("KEYTILE_CACHE", str(tmp_path / "my cache"))
    assert "whose path has a space" in keytile.error("synth", "aes-core")
    assert not (tmp_path / "my cache" / "tools").exists()
