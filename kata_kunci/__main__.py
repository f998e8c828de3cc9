import sys

from kata_kunci.cli import main

if __name__ == "__main__":
    sys.exit(main())
