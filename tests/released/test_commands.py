"""Scripts and GUIs that were written for the release keep working."""

import json
import re

from uci_process import UciProcess

# Any change to the search or the evaluation changes this count. A change that is only meant to be faster must not.
BENCH_NODES = 11_561_584


def keys(value, prefix=""):
    """Every key, however deep, as a dotted path with underscores for spaces."""
    if isinstance(value, dict):
        value = {key.replace(" ", "_"): item for key, item in value.items()}
        return {path for key, item in value.items() for path in {prefix + key, *keys(item, f"{prefix}{key}.")}}
    return {path for item in value for path in keys(item, prefix)} if isinstance(value, list) else set()


def options(lines):
    """Each option's type, default, min and max, by its name."""
    found = (re.fullmatch(r"option name (.+?) (type .*)", line) for line in lines)
    return {option[1]: dict(re.findall(r"(\S+) (\S+)", option[2])) for option in found if option}


def test_every_command_keeps_its_flags(lancehead, promised):
    for command, flags in promised["flags"].items():
        offered = re.findall(r"--[\w-]+", lancehead(*command.split(), "--help").out)
        assert {"--help", *flags.split()} <= set(offered), command


def test_json_keeps_its_keys(lancehead, promised, stored):
    for command, paths in promised["json"].items():
        assert set(paths.split()) <= keys(json.loads(lancehead(*command.split()).out)), command


def test_uci_options_keep_their_types_defaults_and_ranges(compiled, promised):
    with UciProcess() as engine:
        offered = options(engine.ask("uci"))
    for name, was in options(promised["uci"]).items():
        now = offered[name]
        assert (now["type"], now.get("default")) == (was["type"], was.get("default")), name
        if was["type"] == "spin":
            assert int(now["min"]) <= int(was["min"]) and int(now["max"]) >= int(was["max"]), name


def test_bench_counts_the_same_nodes_everywhere(lancehead):
    assert re.fullmatch(rf"{BENCH_NODES} nodes \d+ nps", lancehead("bench").out.splitlines()[-1])
