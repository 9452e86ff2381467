"""The options in force, and what each does when it is set."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lancehead.engine import hash_file
from lancehead.engine.evaluation import network_file
from lancehead.engine.evaluation.eval_file import read_eval_file
from lancehead.engine.evaluation.network_file import NetworkWeights, read_network
from lancehead.engine.evaluation.weights import built_in_weights
from lancehead.engine.probes.book.policy import BookPolicy
from lancehead.engine.probes.tablebases.policy import TablebasePolicy
from lancehead.engine.search.parameters import PARAMETERS
from lancehead.engine.search.threads import core_count
from lancehead.engine.search.workspace import Workspace
from lancehead.errors import InputError, describe
from lancehead.options import BUTTONS, CLEAR_HASH, OPTIONS, SAVE_HASH, Option, Settings, is_same_name

_SETTING_NAMES = {option.name: setting for setting, option in OPTIONS.items()}


def find_button(name: str) -> str | None:
    return next((button for button in BUTTONS if is_same_name(name, button)), None)


def find_option(name: str) -> Option:
    """One of the listed options, or of the search's parameters."""
    for option in (*OPTIONS.values(), *PARAMETERS):
        if is_same_name(name, option.name):
            return option
    raise InputError(f"there is no option {name[:60]!r}")


class Configuration:
    def __init__(self, on_message: Callable[[str], object]) -> None:
        self.settings = Settings()
        self.workspace = Workspace(self.settings.hash_megabytes)
        self.book = BookPolicy(on_message)
        self.tablebases = TablebasePolicy(on_message)
        self._tell = on_message
        self.network_in_use: NetworkWeights | None = None
        self._network: NetworkWeights | None = None  # the one that `Use NNUE` turns on
        self._eval_file_network: NetworkWeights | None = None
        for setting, option in OPTIONS.items():
            if option.default != getattr(self.settings, setting):  # an executable may be built with other defaults
                self._change(setting, option, str(option.default))

    def get(self, option: Option) -> str:
        """The value in force, as `set` takes it."""
        if setting := _SETTING_NAMES.get(option.name):
            return str(getattr(self.settings, setting))
        return str(getattr(self.workspace.params, option.name))

    def set(self, name: str, text: str) -> str | None:
        """Returns what a button has to report. Raises InputError, with the old value still in force."""
        if button := find_button(name):
            return self._press(button)
        option = find_option(name)
        if setting := _SETTING_NAMES.get(option.name):
            self._change(setting, option, text)
        else:
            setattr(self.workspace.params, option.name, option.parse(text))
        return None

    def save_hash(self, path: Path) -> None:
        hash_file.save(self.workspace, self._evaluation_source(), path)

    def load_hash(self, path: Path) -> None:
        """The table keeps the size that it was saved with."""
        megabytes = hash_file.load(self.workspace, self._evaluation_source(), path, self._tell)
        self.settings = replace(self.settings, hash_megabytes=megabytes)

    def _evaluation_source(self) -> hash_file.Source:
        if self.settings.eval_file or (self.network_in_use and self.settings.network_file):
            return hash_file.Source.USERS_FILE
        return hash_file.Source.BUILT_IN_NETWORK if self.network_in_use else hash_file.Source.BUILT_IN_WEIGHTS

    def _press(self, button: str) -> str | None:
        if button == CLEAR_HASH:
            self.workspace.forget()
            return None
        if not (path := self.settings.hash_file):
            raise InputError(f"{button} needs a path in HashFile")
        act, done = (self.save_hash, "saved to") if button == SAVE_HASH else (self.load_hash, "loaded from")
        try:
            act(Path(path))
        except (InputError, OSError) as error:
            raise InputError(f"{button} failed: {describe(error)}") from None
        return f"{self.settings.hash_megabytes} MB of hash {done} {path}"

    def _change(self, setting: str, option: Option, text: str) -> None:
        wanted = replace(self.settings, **{setting: option.parse(text)})  # type: ignore[arg-type]
        try:
            self._apply(setting, wanted)
        except MemoryError as error:
            raise InputError(f"cannot allocate {option.name} {text}: {error}; keeping {self.get(option)}") from None
        except (InputError, OSError) as error:
            raise InputError(f"{option.name} is unchanged: {describe(error)}") from None
        self.settings = wanted

    def _apply(self, setting: str, wanted: Settings) -> None:
        match setting:
            case "debug_log_file" if wanted.debug_log_file:  # over UCI, the loop keeps this option to itself
                self._tell("Debug Log File records a UCI dialogue, and there is none in this process")
            case "hash_megabytes":
                self.workspace.resize_table(wanted.hash_megabytes)
            case "threads":
                # Extra threads would gain nothing, and would keep the one that watches the clock waiting for a core.
                count = min(wanted.threads, max(core_count(), 2))
                self.workspace.set_thread_count(count)
                if count < wanted.threads:
                    self._tell(f"using {count} threads, as there are no more cores")
            case "eval_file":
                self._load_eval_file(wanted)
            case "use_network" | "network_file":
                self._load_network(wanted)
            case "limit_strength":
                self._choose_evaluation(wanted, self._eval_file_network)
            case "book_file":
                self.book.open(wanted.book_file)
            case "own_book" if not wanted.book_file:
                self.book.open("")
            case "syzygy_path":
                self.tablebases.open(wanted.syzygy_path)
                self.workspace.forget()  # the table holds scores from the old files

    def _load_eval_file(self, wanted: Settings) -> None:
        found = read_eval_file(Path(wanted.eval_file)) if wanted.eval_file else built_in_weights()
        network, weights = (found, built_in_weights()) if isinstance(found, NetworkWeights) else (None, found)
        self._choose_evaluation(wanted, network)
        self._eval_file_network = network
        self.workspace.set_weights(weights)
        if wanted.eval_file and not network and weights.rows_missing:
            self._tell(f"{wanted.eval_file} lacks {weights.rows_missing} rows; they keep their built-in values")

    def _load_network(self, wanted: Settings) -> None:
        """A file is read as soon as it is named, so that its faults are told under its own option."""
        if wanted.network_file != self.settings.network_file:
            self._network = read_network(Path(wanted.network_file)) if wanted.network_file else None
        if wanted.use_network and not self._network:
            self._network = read_network(network_file.BUILT_IN)
        self._choose_evaluation(wanted, self._eval_file_network)

    def _choose_evaluation(self, wanted: Settings, eval_file_network: NetworkWeights | None) -> None:
        """A network in `EvalFile` wins, since a GUI may go on to send `Use NNUE` with its default."""
        network = eval_file_network or (self._network if wanted.use_network else None)
        if wanted.limit_strength:  # the sparring levels are set for the linear evaluation
            network = None
        self.workspace.set_network(network)
        self.network_in_use = network
