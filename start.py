"""Set strikerank up if need be, then run it: python start.py [strikerank arguments]"""

# Old Pythons must be able to parse this file, to get as far as the advice in scripts/__init__.py.
import sys

from scripts.launch import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
