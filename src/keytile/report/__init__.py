"""One HTML page of the project's figures."""

from pathlib import Path

AREAS = Path(__file__).with_name("areas.csv")
"""What `keytile synth --record` has kept."""
