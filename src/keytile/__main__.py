"""`python -m keytile`."""

import sys

from keytile.cli.main import main

sys.exit(main())
