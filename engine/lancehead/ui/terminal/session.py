"""The dialogue: the person's moves and commands, and the engine's replies."""

import threading
import time
from collections.abc import Callable

import chess

from lancehead.coach.wording import line_text, move_text
from lancehead.errors import InputError
from lancehead.lab.games.referee import Ending, by_the_rules, side_name
from lancehead.ui.terminal.advice import Adviser
from lancehead.ui.terminal.console import Console
from lancehead.ui.terminal.drawing import clock_text
from lancehead.ui.terminal.game import Game
from lancehead.ui.terminal.keeper import Keeper
from lancehead.ui.terminal.opponent import Opponent
from lancehead.ui.terminal.typed_moves import read_move

HELP = """Type a move, as in e4, Nf3, O-O, e8=Q or g1f3, or a command:
  hint      suggest a move
  why       explain Lancehead's last move
  why MOVE  judge a move of yours without playing it
  undo      take your last move back
  draw      offer a draw
  resign    give up
  coach     switch the warnings of mistakes on or off
  moves     list the legal moves
  board     draw the board again; flip turns it round
  fen, pgn  print the position, or the game
  quit      leave; the game can be resumed"""
_SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "takeback": "undo", "back": "undo"}


class Session:
    def __init__(
        self, game: Game, keeper: Keeper, console: Console, opponent: Opponent, adviser: Adviser, is_coached: bool
    ) -> None:
        self._game, self._keeper, self._console = game, keeper, console
        self._opponent, self._adviser, self._is_coached = opponent, adviser, is_coached
        self._say, self._bottom = console.say, game.person
        self._spent = 0.0  # of this turn, at the prompt: the clock stands while the engine advises
        self._warned: set[chess.Move] = set()  # in this turn
        self._commands: dict[str, Callable[[], object]] = {
            "hint": lambda: self._advise(lambda: adviser.hint(game.board)),
            "why": lambda: self._advise(self._why),
            "undo": self._undo,
            "draw": self._offer_draw,
            "resign": lambda: self._end(Ending(not game.person, f"{side_name(game.person)} resigns")),
            "coach": self._switch_coach,
            "moves": lambda: self._say(" ".join(sorted(map(game.board.san, game.board.legal_moves)))),
            "board": self._show,
            "flip": self._flip,
            "fen": lambda: self._say(game.board.fen(), wrap=False),
            "pgn": lambda: self._say(game.text(), wrap=False),
            "help": lambda: self._say(HELP),
            "quit": self._quit,
        }

    def run(self) -> None:
        """Until the game or the input ends. However that happens, it says where the game is."""
        self._greet()
        try:
            if self._game.board.turn == self._game.person:
                self._show()
            self._play()
            while self._wants_another_try():
                self._undo()
                self._play()
        except EOFError:
            pass
        finally:
            self._keeper.take_leave()

    def _greet(self) -> None:
        game = self._game
        verb = "go on" if game.board.move_stack else "play"
        level = f"about {game.elo} Elo" if game.elo else "full strength (--elo sets a lower level)"
        self._say(f"You {verb} as {side_name(game.person)} against Lancehead at {level}.")
        if (number := game.pgn.board().chess960_pos()) is not None and game.board.chess960:
            self._say(f"This is Chess960, position {number}. Castle with O-O or O-O-O.")
        if game.control and 1 <= game.control.seconds <= 30:
            self._say(f"The clock is set in seconds. For minutes, write --tc {game.control.seconds:.0f}:00.")
        self._say("Type a move, such as e4 or g1f3, or help.")

    def _play(self) -> None:
        game = self._game
        while not game.ending:
            if game.board.turn != game.person:
                self._reply()
            elif (line := self._ask()) and not game.ending:
                self._obey(line)

    def _ask(self) -> str:
        """If the flag falls meanwhile, the game ends at once, but no portable call can end the wait for a line."""
        board, left = self._game.board, self._game.time_left(self._game.person)
        prompt = f"{board.fullmove_number}{'.' if board.turn else '...'} "
        if left is None:
            return self._console.ask(prompt)
        flag, began = threading.Timer(min(left - self._spent, threading.TIMEOUT_MAX), self._drop_flag), time.monotonic()
        flag.daemon = True
        flag.start()
        try:
            return self._console.ask(f"[{clock_text(left - self._spent)}] {prompt}")
        finally:
            self._spent += time.monotonic() - began
            flag.cancel()
            flag.join()

    def _drop_flag(self) -> None:
        self._game.lose_on_time()
        self._say("\nYour time is up.")
        self._record()
        if self._console.is_interactive:
            self._say("Press Enter to leave.")

    def _obey(self, line: str) -> None:
        board, (word, *rest) = self._game.board, line.split(maxsplit=1)
        command = _SYNONYMS.get(word.lower(), word.lower().rstrip("?!."))
        try:
            if command == "why" and rest:
                move = read_move(board, rest[0].removeprefix("not "))
                self._advise(lambda: self._adviser.why(board, move))
            elif command in self._commands and rest:
                raise InputError(f"Type {command} on its own.")
            elif command in self._commands:
                self._commands[command]()
            else:
                self._move(read_move(board, line, self._commands))
        except InputError as error:
            self._say(str(error), "yellow")

    def _move(self, move: chess.Move) -> None:
        if self._is_coached and move not in self._warned:
            with self._console.busy():
                warning = self._adviser.warning(self._game.board, move)
            if warning:
                self._warned.add(move)
                raise InputError(f"{warning}\nChoose another move, or type this one again to play it.")
        self._game.play(move, self._spent)
        self._begin_turn()
        if self._game.ending:
            self._show()
        self._record()

    def _reply(self) -> None:
        with self._console.busy():
            move, seconds = self._opponent.think()
        text = move_text(self._game.board, move)
        self._game.play(move, seconds)
        self._show()
        if self._game.board.turn == self._game.person:  # else its flag fell first
            is_check = self._game.board.is_check() and not self._game.ending
            self._say(f"Lancehead plays {text}.{' You are in check.' * is_check}", "bold")
        self._record()

    def _advise(self, words: Callable[[], str]) -> None:
        with self._console.busy():
            text = words()
        self._say(text)

    def _why(self) -> str:
        before = self._game.board.copy()
        if not before.move_stack:
            return self._adviser.assessment(before)
        move = before.pop()
        return self._adviser.why(before, move)

    def _undo(self) -> None:
        if not self._game.can_undo():
            raise InputError("You have no move to take back.")
        moves = self._game.undo()
        self._begin_turn()
        self._record()
        self._show()
        self._say(f"Taken back: {line_text(self._game.board, moves)}.")

    def _offer_draw(self) -> None:
        with self._console.busy():
            refusal = self._adviser.refusal_of_draw(self._game.board)
        if refusal:
            self._say(f"Lancehead declines: {refusal}.")
        else:
            self._end(Ending(None, "Draw by agreement"))

    def _switch_coach(self) -> None:
        self._is_coached = not self._is_coached
        self._say(f"Coaching is {'on' if self._is_coached else 'off'}.")

    def _flip(self) -> None:
        self._bottom = not self._bottom
        self._show()

    def _quit(self) -> None:
        raise EOFError

    def _show(self) -> None:
        self._console.show(self._game, self._bottom, self._spent)

    def _begin_turn(self) -> None:
        self._spent, self._warned = 0.0, set()

    def _end(self, ending: Ending) -> None:
        self._game.end(ending)
        self._record()

    def _record(self) -> None:
        self._keeper.save()
        if ending := self._game.ending:
            self._say(f"{ending.reason}. {ending.result}", "bold")

    def _wants_another_try(self) -> bool:
        game = self._game
        ending = by_the_rules(game.board)
        if not (self._console.is_interactive and ending and ending.winner != game.person and game.can_undo()):
            return False
        answer = self._console.ask("Type undo to try another move, or press Enter to leave: ")
        return answer.lower() == "undo"
