"""Reads commands. A second thread carries them out in order, so `stop` and `isready` are heard during a search."""

import locale
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, BinaryIO

from lancehead import identity
from lancehead.errors import InputError, describe
from lancehead.options import CLEAR_HASH, EMPTY, OPTIONS, Option
from lancehead.search.limits import Control
from lancehead.uci.output import NULL_BEST_MOVE, Output

if TYPE_CHECKING:
    from lancehead.uci.commands import Commands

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
  stop, ponderhit
  d                                    show the board
  eval                                 explain the static evaluation
  quit
For matches, analysis and more, run: lancehead --help"""
_COMMANDS = {
    "uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit", "d", "eval", "help",
}  # fmt: skip
_IGNORED = {"debug", "register"}

Job = Callable[["Commands"], object]


class UciLoop:
    def __init__(self, output: Output, extra_options: Iterable[Option] = ()) -> None:
        self._output = output
        self._listed = [*OPTIONS.values(), *extra_options]
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._searches: list[Control] = []  # running or waiting
        self._counts: list[Control] = []
        self._impatient = threading.Event()  # there is something better to do than wait for the compiler

    def run(self, stream: BinaryIO) -> None:
        for line, is_whole in _read_lines(stream):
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
                self._output.send(*_identity(self._listed), "uciok")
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
            case "setoption":
                self._submit(lambda commands: commands.set_option(rest))
            case "position":
                self._submit(lambda commands: commands.set_position(rest.split()))
            case "ucinewgame":
                self._submit(lambda commands: commands.new_game())
            case "d":
                self._submit(lambda commands: commands.show_board())
            case "eval":
                self._submit(lambda commands: commands.explain())

    def _go(self, words: list[str]) -> None:
        control = Control(pondering="ponder" in words)  # the clock starts here
        active = self._counts if "perft" in words else self._searches
        active.append(control)
        self._impatient.set()

        def go(commands: "Commands") -> None:
            last_lines = [] if "perft" in words else [NULL_BEST_MOVE]  # whatever happens, the GUI gets an answer
            try:
                last_lines = commands.perft(words, control) if "perft" in words else commands.go(words, control)
            finally:
                active.remove(control)  # first, so that the GUI's next isready waits for its next commands
                self._output.send(*last_lines)

        self._submit(go)

    def _submit(self, job: Job) -> None:
        self._jobs.put(job)
        if self._worker.ident is None:
            self._worker.start()

    def _work(self) -> None:
        from lancehead.uci.commands import Commands  # the slow imports come after `uciok`

        commands = Commands(self._output)
        while job := self._jobs.get():
            try:
                job(commands)
            except (InputError, OSError) as error:
                self._output.tell(describe(error))
            except Exception as error:  # a bug must not leave the GUI talking to a dead thread
                self._output.tell(f"internal error: {error!r}")

    def _finish(self) -> None:
        """Searches end at once. A perft is left to finish, since scripts send `quit` right behind it."""
        self._impatient.set()
        for control in (*self._searches,):
            control.stop()
        if self._worker.is_alive():
            self._jobs.put(None)
            self._worker.join()
        self._output.close()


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


def _identity(options: Iterable[Option]) -> Iterator[str]:
    yield f"id name {identity.FULL_NAME}"
    yield f"id author {identity.AUTHOR}"
    yield from map(_advertised, options)
    yield f"option name {CLEAR_HASH} type button"


def _advertised(option: Option) -> str:
    if isinstance(option.default, bool):
        return f"option name {option.name} type check default {str(option.default).lower()}"
    if isinstance(option.default, int):
        return f"option name {option.name} type spin default {option.default} min {option.low} max {option.high}"
    return f"option name {option.name} type string default {option.default or EMPTY}"
