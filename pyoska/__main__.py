import sys

from pyoska.errors import missing_package

try:
    from pyoska.cli import main
except ModuleNotFoundError as error:  # as in a clone where nothing is installed yet
    print(f"pyoska: {missing_package(str(error.name))}", file=sys.stderr)
    sys.exit(3)

if __name__ == "__main__":
    main()
