"""A cache of built folders, named by what went into them and safe to share between commands."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

Ingredient = str | bytes | Path
"""Something that a build depends on. A path stands for the file's name and content."""


def root() -> Path:
    """The cache's folder: `KEYTILE_CACHE`, or the user's cache directory."""
    return Path(os.environ.get("KEYTILE_CACHE") or platformdirs.user_cache_dir("keytile")).resolve()


def cached(kind: str, ingredients: Iterable[Ingredient], build: Callable[[Path], object]) -> Path:
    """Returns the folder that `build` fills, and calls it only if the ingredients are new.

    A folder counts once its marker exists, so an interrupted build is started again. A second
    command that wants the same folder waits for the first.
    """
    folder = root() / kind / _digest(ingredients)
    marker = folder / ".complete"
    if not marker.exists():
        from filelock import FileLock  # Slow to import, and a warm command never needs it.

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not marker.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                marker.touch()
    return folder


def _digest(ingredients: Iterable[Ingredient]) -> str:
    digest = hashlib.sha256()
    for ingredient in ingredients:
        if isinstance(ingredient, Path):
            ingredient = os.fsencode(ingredient.name) + b"\0" + ingredient.read_bytes()
        elif isinstance(ingredient, str):
            ingredient = os.fsencode(ingredient)
        digest.update(len(ingredient).to_bytes(8, "little") + ingredient)
    return digest.hexdigest()[:20]
