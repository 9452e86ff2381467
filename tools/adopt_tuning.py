"""Makes the values of a tuning the search's defaults: `python tools/adopt_tuning.py search.tune`."""

import argparse
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from lancehead.errors import InputError, describe
from lancehead.lab.tuning.record import read_tuning
from lancehead.lab.tuning.report import tuned_values

PARAMS = Path(__file__).parent.parent / "engine" / "lancehead" / "compiled" / "search" / "params.py"


def with_defaults(source: str, values: Mapping[str, int]) -> str:
    for name, value in values.items():
        written = f"{value:_}" if abs(value) >= 10_000 else str(value)
        source, count = re.subn(rf"(\b{name}: \w+ = tunable\()-?[0-9_]+", rf"\g<1>{written}", source)
        if count != 1:
            raise InputError(f"{PARAMS.name} does not declare {name}")
    return source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tuning", type=Path, help="the output of lancehead tune")
    try:
        values = tuned_values(read_tuning(parser.parse_args().tuning))
        PARAMS.write_text(with_defaults(PARAMS.read_text(encoding="utf-8"), values), encoding="utf-8")
    except (InputError, OSError) as error:
        sys.exit(describe(error))
    print(f"wrote {len(values)} values to {PARAMS}")


if __name__ == "__main__":
    main()
