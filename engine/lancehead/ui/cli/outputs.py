"""Arguments that name outputs. A command declares them here, and `main` claims them before it runs the command."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

IsOfKind = Callable[[Path], bool]


class OutputArgument(NamedTuple):
    dest: str
    replaces: IsOfKind | None
    resumes: IsOfKind | None
    extends: bool


def add_output(
    parser: argparse._ActionsContainer,
    flag: str,
    *,
    replaces: IsOfKind | None = None,
    resumes: IsOfKind | None = None,
    extends: bool = False,
    **details: Any,
) -> None:
    """Add an argument for a file that the command writes. If the file exists, it takes `--overwrite`, except:

    - `replaces` knows it for a file of this very kind;
    - `resumes` does, and `--resume` is given;
    - the command `extends` it: it reads what is there, and keeps all of that or refuses.
    """
    action = parser.add_argument(flag, type=Path, **{"metavar": "FILE", **details})
    earlier = parser.get_default("outputs") or ()
    parser.set_defaults(outputs=(*earlier, OutputArgument(action.dest, replaces, resumes, extends)))


def add_overwrite(parser: argparse._ActionsContainer, meaning: str = "replace outputs that exist") -> None:
    parser.add_argument("--overwrite", action="store_true", help=meaning)


def claimed_outputs(args: argparse.Namespace) -> AbstractContextManager[None]:
    """A context in which the command's outputs are its own. Entering it raises `InputError` if they cannot be."""
    arguments = [argument for argument in getattr(args, "outputs", ()) if getattr(args, argument.dest)]
    if not arguments:
        return nullcontext()
    from lancehead.files.outputs import Output, claim, has_content  # only now, as the engine must start at once

    outputs = []
    for dest, replaces, resumes, extends in arguments:
        path = getattr(args, dest)
        is_resumable = bool(resumes and has_content(path) and resumes(path))
        may_exist = (
            extends
            or getattr(args, "overwrite", False)
            or (is_resumable and args.resume)
            or bool(replaces and has_content(path) and replaces(path))
        )
        outputs.append(Output(path, may_exist, "--resume or --overwrite" if is_resumable else "--overwrite"))
    return claim(outputs, inputs_of(args))


def inputs_of(args: argparse.Namespace) -> list[Path]:
    """Every file that is named by an argument other than the outputs, or by the value of an engine's option."""
    written = {"outputs", *(argument.dest for argument in args.outputs)}
    names = _names_in([value for dest, value in vars(args).items() if dest not in written])
    return [Path(name) for name in names if name == "-" or os.path.isfile(name)]  # noqa: PTH113 (any text may come)


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _names_in(item)
    elif isinstance(value, str | Path):
        yield from (str(value), str(value).strip('"'))
