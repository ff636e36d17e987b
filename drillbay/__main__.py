"""`python -m drillbay` is the `drillbay` command."""

import sys

from drillbay.app.cli import main

sys.exit(main())
