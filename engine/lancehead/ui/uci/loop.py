"""Reads commands. A second thread carries them out in order, so `stop` and `isready` are heard during a search."""

import gc
import locale
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO

from lancehead import identity
from lancehead.engine.search.limits import Control
from lancehead.engine.search.threads import start_thread
from lancehead.errors import InputError, describe, out_of_memory
from lancehead.options import OPTIONS, Option, is_same_name
from lancehead.ui.uci.debug_log import READ
from lancehead.ui.uci.options import option_lines, parse_option
from lancehead.ui.uci.output import NULL_BEST_MOVE, Output
from lancehead.ui.uci.unavailable import Unavailable

if TYPE_CHECKING:
    from lancehead.ui.uci.commands import Commands

MAX_LINE_BYTES = 1 << 20
HELP = """Lancehead speaks UCI, the protocol of chess GUIs. These commands can also be typed:
  uci                                  name the engine and its options
  isready                              answer readyok once earlier commands are done
  setoption name NAME [value VALUE]    for example: setoption name Hash value 64
  ucinewgame                           forget earlier searches
  position startpos|fen FEN [moves ...]
  go [depth N] [nodes N] [mate N] [movetime MS] [wtime MS] [btime MS] [winc MS] [binc MS]
     [movestogo N] [infinite] [ponder] [searchmoves ...]
  go perft N                           count the move sequences of length N
  bench [DEPTH]                        search fixed positions, and count the nodes
  genfens N [seed S] [book FILE]       print random, level openings
  stop, ponderhit
  d                                    show the board
  eval                                 explain the static evaluation
  quit
For matches, analysis and more, run: lancehead --help"""
_COMMANDS = {
    "uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit",
    "d", "eval", "bench", "genfens", "help",
}  # fmt: skip
_IGNORED = {"debug", "register"}
_DEBUG_LOG = OPTIONS["debug_log_file"]

Job = Callable[["Commands | Unavailable"], object]
LongJob = Callable[["Commands | Unavailable", Control], list[str]]  # returns its last lines


class UciLoop:
    def __init__(self, output: Output, extra_options: Iterable[Option] = ()) -> None:
        self._output = output
        self._listed = [*OPTIONS.values(), *extra_options]
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._worker: threading.Thread | None = None
        self._searches: list[Control] = []  # running or waiting
        self._counts: list[Control] = []  # the same, for perft, bench and genfens
        self._impatient = threading.Event()  # there is something better to do than wait for the compiler

    def run(self, stream: BinaryIO) -> None:
        for line, is_whole in _read_lines(stream):
            self._output.log.record(READ, [line])
            words = line.split()
            # The protocol says to skip unknown words, and read the rest of the line.
            start = next((i for i, word in enumerate(words) if word.lower() in _COMMANDS | _IGNORED), None)
            if start is None:
                if words:
                    self._output.tell(f"unknown command {words[0][:40]!r}; try help")
            elif (command := words[start].lower()) == "quit":
                break
            elif not is_whole:
                self._submit(lambda commands: commands.refuse(f"a command is longer than {MAX_LINE_BYTES:,} bytes"))
            else:
                self._dispatch(command, "".join(line.split(maxsplit=start + 1)[start + 1 :]))
        self._finish()

    def _dispatch(self, command: str, rest: str) -> None:
        match command:
            case "uci":
                names = f"id name {identity.FULL_NAME}", f"id author {identity.AUTHOR}"
                self._output.send(*names, *option_lines(self._listed), "uciok")
                self._submit(lambda commands: None)  # start loading now
            case "help":
                self._output.send(HELP)
            case "isready":
                if any(not control.stopped for control in (*self._searches, *self._counts)):
                    self._output.send("readyok")
                else:
                    self._submit(lambda commands: commands.confirm_ready(self._impatient))
            case "stop":
                for control in (*self._searches, *self._counts):
                    control.stop()
            case "ponderhit":
                for control in (*self._searches,):
                    control.ponder_hit()
            case "go":
                self._go(rest.lower().split())
            case "bench":
                self._start(self._counts, Control(), lambda commands, control: commands.bench(rest.split(), control))
            case "genfens":
                self._start(self._counts, Control(), lambda commands, control: commands.genfens(rest, control))
            case "setoption":
                with self._telling_errors():
                    self._set_option(*parse_option(rest))
            case "position":
                self._submit(lambda commands: commands.set_position(rest.split()))
            case "ucinewgame":
                self._submit(lambda commands: commands.new_game())
            case "d":
                self._submit(lambda commands: commands.show_board())
            case "eval":
                self._submit(lambda commands: commands.explain())

    def _set_option(self, name: str, text: str) -> None:
        """The log begins at once, not in its turn, so that it misses no command, even if the engine cannot start."""
        if not is_same_name(name, _DEBUG_LOG.name):
            self._submit(lambda commands: commands.set_option(name, text))
            return
        try:
            self._output.log.open(str(_DEBUG_LOG.parse(text)))
        except (InputError, OSError) as error:
            raise InputError(f"{_DEBUG_LOG.name} is unchanged: {describe(error)}") from None

    def _go(self, words: list[str]) -> None:
        control = Control(pondering="ponder" in words)  # the clock starts here
        if "perft" in words:
            self._start(self._counts, control, lambda commands, control: commands.perft(words, control))
        else:
            self._start(self._searches, control, lambda commands, control: commands.go(words, control), NULL_BEST_MOVE)

    def _start(self, active: list[Control], control: Control, work: LongJob, *on_failure: str) -> None:
        """Submit work that obeys `stop`. Whatever happens to it, the GUI gets an answer."""
        active.append(control)
        self._impatient.set()

        def job(commands: "Commands | Unavailable") -> None:
            last_lines = list(on_failure)
            with self._telling_errors():
                last_lines = work(commands, control)
            active.remove(control)  # first, so that the GUI's next isready waits for its next commands
            self._output.send(*last_lines)

        self._submit(job)

    def _submit(self, job: Job) -> None:
        self._jobs.put(job)
        self._worker = self._worker or start_thread(self._work)

    def _work(self) -> None:
        commands = self._load_commands()
        while job := self._jobs.get():
            with self._telling_errors():
                job(commands)

    def _load_commands(self) -> "Commands | Unavailable":
        try:
            with _sparing_the_collector():
                from lancehead.ui.uci.commands import Commands  # the slow imports come after `uciok`

            return Commands(self._output)
        except Exception as error:
            self._output.tell(f"the engine cannot start: {_cause(error)}")
            return Unavailable(self._output)

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError, MemoryError) as error:
            self._output.tell(_cause(error))
        except Exception as error:  # a bug must not leave the GUI talking to a dead thread
            self._output.tell(f"internal error: {error!r}")

    def _finish(self) -> None:
        """Searches end at once. Other work is left to finish, since scripts send `quit` right behind it."""
        self._impatient.set()
        for control in (*self._searches,):
            control.stop()
        if self._worker:
            self._jobs.put(None)
            self._worker.join()
        self._output.close()


@contextmanager
def _sparing_the_collector() -> Iterator[None]:
    """What the block makes lasts as long as the process, so looking for garbage in it is wasted, now and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _cause(error: Exception) -> str:
    return out_of_memory(error) if isinstance(error, MemoryError) else describe(error)


def _read_lines(stream: BinaryIO) -> Iterator[tuple[str, bool]]:
    """Yield each line, and whether it is whole."""
    while raw := stream.readline(MAX_LINE_BYTES):
        rest, is_whole = raw, True
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest, is_whole = stream.readline(MAX_LINE_BYTES), False
        try:
            line = raw.decode()
        except UnicodeDecodeError:  # Windows GUIs write paths in the system's code page
            line = raw.decode(locale.getencoding(), errors="surrogateescape")
        yield line.replace("\ufeff", "").replace("\0", " ").strip(), is_whole
