"""The dialogue of a game: reads the person's moves and commands, and shows what comes of them."""

import threading
from collections.abc import Callable
from contextlib import suppress

from lancehead.coach.wording import line_text, move_text
from lancehead.errors import InputError
from lancehead.formats.moves import next_move_number
from lancehead.formats.players import side_name
from lancehead.play.advice import Advice
from lancehead.play.rules import by_the_rules
from lancehead.play.sitting import Sitting
from lancehead.play.typed_moves import read_move
from lancehead.ui.terminal.console import Console
from lancehead.ui.terminal.drawing import clock_text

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
    def __init__(self, sitting: Sitting, console: Console) -> None:
        self._sitting, self._console, self._say = sitting, console, console.say
        self._game = game = sitting.game
        self._bottom = game.person
        self._commands: dict[str, Callable[[], object]] = {
            "hint": lambda: self._advise(sitting.hint),
            "why": lambda: self._advise(sitting.why),
            "undo": self._undo,
            "draw": self._offer_draw,
            "resign": sitting.resign,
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
        """Until the game or the input ends."""
        self._greet()
        with suppress(EOFError):
            if self._game.board.turn == self._game.person:
                self._show()
            self._play()
            while self._wants_another_try():
                self._undo()
                self._play()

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
                continue
            line = self._ask()
            if game.ending:  # the flag fell at the prompt, and that has been said
                return
            if line:
                self._obey(line)
        self._say_result()

    def _ask(self) -> str:
        """If the flag falls meanwhile, the game ends at once, but no portable call can end the wait for a line."""
        board, left = self._game.board, self._sitting.time_left(self._game.person)
        prompt = f"{next_move_number(board)} "
        if left is None:
            return self._console.ask(prompt)
        answered = threading.Event()
        watcher = threading.Thread(target=self._watch_flag, args=[answered], daemon=True)
        watcher.start()
        try:
            return self._console.ask(f"[{clock_text(left)}] {prompt}")
        finally:
            answered.set()
            watcher.join()

    def _watch_flag(self, answered: threading.Event) -> None:
        while not self._sitting.check_flag():
            if answered.wait(min(self._sitting.time_left(self._game.person) or 0, threading.TIMEOUT_MAX)):
                return
        self._say("\nYour time is up.")
        self._say_result()
        if self._console.is_interactive:
            self._say("Press Enter to leave.")

    def _obey(self, line: str) -> None:
        board, (word, *rest) = self._game.board, line.split(maxsplit=1)
        command = _SYNONYMS.get(word.lower(), word.lower().rstrip("?!."))
        try:
            if command == "why" and rest:
                move = read_move(board, rest[0].removeprefix("not "))
                self._advise(lambda: self._sitting.why(move))
            elif command in self._commands and rest:
                raise InputError(f"Type {command} on its own.")
            elif command in self._commands:
                self._commands[command]()
            else:
                self._move(line)
        except InputError as error:
            self._say(str(error), "yellow")

    def _move(self, line: str) -> None:
        move = read_move(self._game.board, line, self._commands)
        with self._console.busy():
            warning = self._sitting.move(move)
        if warning:
            self._say(f"{warning.text}\nChoose another move, or type this one again to play it.", "yellow")
        elif self._game.ending:
            self._show()

    def _reply(self) -> None:
        before = self._game.board.copy(stack=False)
        with self._console.busy():
            move = self._sitting.reply()
        self._show()
        if move:
            is_check = self._game.board.is_check() and not self._game.ending
            self._say(f"Lancehead plays {move_text(before, move)}.{' You are in check.' * is_check}", "bold")

    def _advise(self, ask: Callable[[], Advice]) -> None:
        with self._console.busy():
            advice = ask()
        self._say(advice.text)

    def _undo(self) -> None:
        moves = self._sitting.undo()
        self._show()
        self._say(f"Taken back: {line_text(self._game.board, moves)}.")

    def _offer_draw(self) -> None:
        with self._console.busy():
            refusal = self._sitting.offer_draw()
        if refusal:
            self._say(f"Lancehead declines: {refusal}.")

    def _switch_coach(self) -> None:
        self._sitting.is_coached = not self._sitting.is_coached
        self._say(f"Coaching is {'on' if self._sitting.is_coached else 'off'}.")

    def _flip(self) -> None:
        self._bottom = not self._bottom
        self._show()

    def _quit(self) -> None:
        raise EOFError

    def _show(self) -> None:
        self._console.show(self._sitting, self._bottom)

    def _say_result(self) -> None:
        if ending := self._game.ending:
            self._say(f"{ending.reason}. {ending.result}", "bold")

    def _wants_another_try(self) -> bool:
        game = self._game
        ending = by_the_rules(game.board)
        if not (self._console.is_interactive and ending and ending.winner != game.person and game.can_undo()):
            return False
        answer = self._console.ask("Type undo to try another move, or press Enter to leave: ")
        return answer.lower() == "undo"
