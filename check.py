"""Set the development tools up if need be, then run every check: python check.py [pytest arguments]"""

# Old Pythons must be able to parse this file, to get as far as the advice in scripts/__init__.py.
import sys

from scripts.checks import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
