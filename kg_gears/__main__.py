"""Lets `python -m kg_gears` stand for `kg-gears`."""

from kg_gears.cli import main

if __name__ == "__main__":
    main()
