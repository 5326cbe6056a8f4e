"""python -m strikerank"""

import sys

from strikerank.cli import main

if __name__ == "__main__":
    sys.exit(main())
