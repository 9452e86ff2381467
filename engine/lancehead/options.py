"""The engine's options. This module imports almost nothing, so that `uci` is answered at once."""

import re
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from lancehead.errors import InputError

BUTTONS = CLEAR_HASH, SAVE_HASH, LOAD_HASH = "Clear Hash", "Save Hash", "Load Hash"
EMPTY = "<empty>"  # how UCI writes an empty string


class Option(NamedTuple):
    name: str
    default: bool | int | str
    low: int = 0
    high: int = 0

    def parse(self, text: str) -> bool | int | str:
        text = text.strip()
        if isinstance(self.default, str):
            return "" if text == EMPTY else text[1:-1] if re.fullmatch('"[^"]*"', text) else text
        if isinstance(self.default, bool):
            if text.lower() not in ("true", "false", "1", "0"):
                raise InputError(f"{self.name} must be true or false, not {text[:40]!r}")
            return text.lower() in ("true", "1")
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not self.low <= int(text) <= self.high:
            raise InputError(f"{self.name} must be a whole number from {self.low} to {self.high}, not {text[:40]!r}")
        return int(text)


def _option(name: str, default: bool | int | str, low: int = 0, high: int = 0) -> Any:
    return field(default=default, metadata={"option": Option(name, default, low, high)})


@dataclass
class Settings:
    debug_log_file: str = _option("Debug Log File", "")  # first, as GUIs set options in this order
    hash_megabytes: int = _option("Hash", 16, 1, 1 << 20)
    hash_file: str = _option("HashFile", "")
    threads: int = _option("Threads", 1, 1, 1024)
    multipv: int = _option("MultiPV", 1, 1, 256)
    ponder: bool = _option("Ponder", False)
    move_overhead: int = _option("Move Overhead", 10, 0, 10_000)
    chess960: bool = _option("UCI_Chess960", False)
    analyse_mode: bool = _option("UCI_AnalyseMode", False)
    show_wdl: bool = _option("UCI_ShowWDL", False)
    limit_strength: bool = _option("UCI_LimitStrength", False)
    elo: int = _option("UCI_Elo", 1500, 800, 2600)
    eval_file: str = _option("EvalFile", "")
    use_network: bool = _option("Use NNUE", False)
    network_file: str = _option("NNUE File", "")
    own_book: bool = _option("OwnBook", False)
    book_file: str = _option("BookFile", "")
    book_depth: int = _option("BookDepth", 255, 0, 255)
    book_best_move: bool = _option("BookBestMove", False)
    syzygy_path: str = _option("SyzygyPath", "")
    syzygy_probe_limit: int = _option("SyzygyProbeLimit", 7, 0, 7)
    syzygy_probe_depth: int = _option("SyzygyProbeDepth", 1, 1, 100)
    syzygy_fifty_moves: bool = _option("Syzygy50MoveRule", True)


OPTIONS: dict[str, Option] = {setting.name: setting.metadata["option"] for setting in fields(Settings)}


def is_same_name(first: str, second: str) -> bool:
    """Letter case and spaces do not matter."""
    return "".join(first.lower().split()) == "".join(second.lower().split())
