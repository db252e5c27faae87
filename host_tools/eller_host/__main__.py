"""Starts the `eller` command."""

import sys

from .errors import EllerError, missing_package


def run() -> None:
    try:
        from .cli import main
    except KeyboardInterrupt:
        print("eller: interrupted", file=sys.stderr)
        sys.exit(EllerError.status)
    except ImportError as error:
        print(f"eller: {missing_package(error)}", file=sys.stderr)
        sys.exit(EllerError.status)
    main()


if __name__ == "__main__":
    run()
