"""Makes `python -m lancehead` the same as the `lancehead` command."""

import sys

from lancehead.ui.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
