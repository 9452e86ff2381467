import gzip
import io
import random
from pathlib import Path

import chess
import chess.pgn
import pytest

from lancehead.errors import InputError
from lancehead.formats.pgn.games import BrokenGame, GoodGame, parse_games, read_games, read_tags

MOVES = "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Qxa8 Qa5 7. Nc3 Rd8 8. Qxb7 Kf8 9. a3 Ke8 10. Bb5+"
CLEAN = f'[Event "Café"]\n[Result "1/2-1/2"]\n\n{MOVES} 1/2-1/2\n\n'
SHORT = '[Event "Short"]\n\n1. d4 d5 1-0\n\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "games.pgn"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_games(path))

    return read


def exported(records):
    return [str(record.game if isinstance(record, GoodGame) else record) for record in records]


def by_python_chess(text):
    stream = io.StringIO(text)
    return [str(game) for game in iter(lambda: chess.pgn.read_game(stream), None)]


def random_game(rng):
    game = chess.pgn.Game({"Event": "A [b] {c}", "Site": "?", "Date": "?", "Round": "?", "White": "?", "Black": "?"})
    game.headers["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
    if rng.random() < 0.3:
        game.setup(chess.Board.from_chess960_pos(rng.randrange(960)))
    nodes = [game]
    for _ in range(rng.randrange(80)):
        parent = nodes[-1] if rng.random() < 0.9 else rng.choice(nodes)
        if moves := list(parent.board().legal_moves):
            comment = rng.choice(["", "", "[%clk 0:01:00]", "1-0 (or 2. e4); see"])
            nodes.append(parent.add_variation(rng.choice(moves), comment=comment, nags=rng.choice([[], [], [3, 14]])))
    return game


def test_agrees_with_python_chess_on_clean_annotated_games(read):
    rng = random.Random(1)
    text = "\n\n".join(random_game(rng).accept(chess.pgn.StringExporter()) for _ in range(40))
    assert exported(read(text)) == by_python_chess(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    content = (CLEAN * 2).replace("\n", line_end).encode(encoding)
    assert exported(read(content)) == exported(read(gzip.compress(content))) == by_python_chess(CLEAN * 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n\n", "\n"),
        ("\n", "\n\n\n"),
        ("\n", " "),
        ("\n\n", ""),
        ("1/2\n\n", "1/2\ufeff"),
        (" 3.", "\n\n3."),
        (" 3.", "\n% an escaped line\n3."),
        ("\n", "  \n\t"),
        (". ", "."),
        (". ", " "),
        (" ", "\u00a0"),
        (" Nf6", " 1... Nf6"),
        (" Nf6", "\n1. ... Nf6"),
        (" Nf6", " 1…Nf6"),
        ("Nf6", "♞f6"),
        ("Nf6", "Ng8-f6"),
        ("Nf6", "g8f6"),
        ("e4", "♙e4"),
        ("O-O", "0-0"),
        ("O-O", "o\u2013o"),
        ("exd6", "exd6 e.p."),
        ("exd6", "exd6ep"),
        ("exd6", "e:d6"),
        ("=Q", "Q"),
        ("=Q", "(Q)"),
        ("Bb5+", "Bb5"),
        ("1/2-1/2", "½\u2013½"),
        (" 1/2-1/2", ""),
        (" 1/2-1/2", " 1/2-1/2 agreed (after lunch)"),
        ('[Result "1/2-1/2"]', ""),
        ("[Result", "[ result "),
        ('"Café"', "“Café”"),
        ("[Event", "Games of 1960, where e4 scored 1-0\n-----\n\n[Event"),
        ("[Result", '[Variant "?"]\n[Result'),
        ("[Result", '[FEN ""]\n[Result'),
    ],
)
def test_untidy_text_reads_as_clean(read, old, new):
    assert old in CLEAN
    assert exported(read(CLEAN.replace(old, new) * 2)) == by_python_chess(CLEAN * 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1. e4 e5 2. Ke3 *", "illegal move 2. Ke3"),
        ("1. e4 e5 2. Nc3 a6 3. Ne2 *", "ambiguous move 3. Ne2"),
        ("1. e4 e5 2. Sf3 Sc6 *", "'Sf3' is not a move"),
        ("1. e4 e9 *", "'e9' is not a move"),
        ("1. e4 e5 3. Nf3 *", "move number 3 stands where 2 is due"),
        ("1. e4 {oops e5 2. Nf3 *", "a comment is not closed"),
        ("1. e4 {oops e5 2. Nf3 {fine} *", "a comment is not closed"),
        ("1. e4 e5 } *", "'}' is not a move"),
        ("1. e4 (1. d4 d5 *", "a variation is not closed"),
        ("1. e4 ) e5 *", "')' is not a move"),
        ("(1. d4) 1. e4 *", "a variation stands before"),
        ("1. e4 (1. d4 Ke7) e5 *", "illegal move 1... Ke7"),
        pytest.param("1. e4 " + "(1. d4 " * 101 + ")" * 101, "nested more than 100", id="nesting"),
        ("1. e4 e5 2. N", "cut off"),
        ("1. e4 e9\n% kept\n*", "'e9' is not a move"),
        pytest.param("1. e4 " + "{c} " * 1001 + "*", "more than 1000 comments", id="comments"),
        ('[Site "A wrapped\n2nd line"]\n[White "B"]\n1. e4 *', "bad tag"),
        ("1. e4 -- 2. d4 *", "null move"),
        ('[Result "1-0"] 1. e4 0-1', "the Result tag says 1-0"),
        ('[Result "1-0"] [Result "0-1"] 1. e4', "two different Result tags"),
        ('[Variant "Crazyhouse"] 1. e4 *', "'Crazyhouse' is not supported"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"] 1. Kb1 *', "Black has no king"),
        ('[FEN "nonsense"] *', "bad FEN"),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1]\n1. e4 *', "bad tag"),
    ],
)
def test_a_broken_game_is_reported_whole_and_spares_its_neighbours(read, body, cause):
    text = f'[Event "Broken"]\n{body}'
    before, broken, after = read(f"{SHORT}{text}\n\n{SHORT}")
    assert exported([before, after]) == by_python_chess(SHORT * 2)
    assert (broken.number, broken.line, broken.text, after.number) == (2, 6, text, 3)
    assert cause in broken.cause
    assert "games.pgn, game 2, line 6: " in str(broken)


def test_lines_without_tags_or_results_are_separate_games(read):
    records = read("Openings\n1. e4 e5\n2. Nf3\n1. d4\n\n1. c4 *\nNf3 d5 1-0 1. g3")
    assert [(record.line, record.game.end().ply()) for record in records] == [(2, 3), (4, 1), (6, 1), (7, 2), (7, 1)]


def test_a_game_without_moves_keeps_its_own_tags(read):
    first, second = read(f'[Event "Empty"]\n[White "Absent"]\n\n{SHORT}')
    assert (first.game.headers["White"], second.game.headers["White"]) == ("Absent", "?")


def test_a_double_forfeit_is_not_castling(read):
    (record,) = read('[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0')
    assert (record.game.end().ply(), record.game.headers["Result"]) == (6, "0-0")


def test_a_comment_may_quote_tags_and_span_blank_lines(read):
    (record,) = read('[Event "A"]\n1. e4 {as in\n\n[Event "B"]\n1. d4 1-0\n} e5 ; “so”\n2. f4 * {late}\n\n{later}')
    assert record.game.end().ply() == 3
    assert all(part in str(record.game) for part in ('[Event "B"]', "“so”", "late ", "later"))


def test_symbols_become_glyphs_and_variations_may_pass(read):
    (record,) = read("1. e4!? ± e5?? +- (1... -- 2. d4 N) 2. Nf3+= *")
    assert [node.nags for node in record.game.mainline()] == [{5, 16}, {4, 18}, {14}]
    assert record.game.next().variations[1].move == chess.Move.null()


def test_escaped_tags_are_written_back_as_they_came(read):
    tag = r'[White "Mikhail \"Misha\" Tal \\"]'
    assert tag in exported(read(f"{tag} 1. e4 *"))[0]


@pytest.mark.parametrize(
    "tags",
    [
        '[Variant "Fischer-Random"] [FEN "bqnnrbkr/pppppppp/8/8/8/8/PPPPPPPP/BQNNRBKR w KQkq - 0 1"]',
        '[FEN "bqnnrbkr/pppppppp/8/8/8/8/PPPPPPPP/BQNNRBKR w KQkq - 0 1"]',
        '[fen "bqnnrbkr/pppppppp/8/8/8/8/PPPPPPPP/BQNNRBKR w HEhe"]',
    ],
)
def test_chess960_is_recognised(read, tags):
    (record,) = read(f"{tags} 1. g3 g6 2. Bg2 Bg7 3. O-O *")
    board = record.game.end().board()
    assert (board.chess960, board.peek().uci(), board.piece_type_at(chess.F1)) == (True, "g1h1", chess.ROOK)


def test_a_set_up_position_may_be_numbered_freely(read):
    (record,) = read('[FEN "4k3/8/8/8/8/8/4P3/4K3 b KQkq -"]\n41... Kd7 42. e4 *')
    assert record.game.end().board().epd() == "8/3k4/8/8/4P3/8/8/4K3 b - -"


@pytest.mark.parametrize("content", ["", "Dear reader,\nno games.\n", f"{chess.STARTING_FEN}\n"])
def test_a_file_without_games_is_refused(read, content):
    with pytest.raises(InputError, match=r"games\.pgn: there are no PGN games"):
        read(content)


def test_an_endless_game_is_refused(read):
    with pytest.raises(InputError, match="a game is longer than"):
        read("1. e4\n" + f"{{{'a' * 100_000}}}\n" * 50)


def test_seeded_damage_yields_legal_games_or_reports(read):
    rng = random.Random(2)
    text = CLEAN + str(random_game(rng))[:600] + "\n\n"
    broken = 0
    for _ in range(400):
        damaged = list(text)
        for _ in range(3):
            damaged[rng.randrange(len(text))] = rng.choice([*'{}()[]"\\;%$.-+=10Oé² \n', ""])
        for record in read("".join(damaged)):
            if isinstance(record, BrokenGame):
                broken += 1
                assert "\n" not in str(record)
            else:
                assert all(node.parent.board().is_legal(node.move) for node in record.game.mainline())
    assert broken > 100


@pytest.mark.parametrize("result", ["0-0", "+/-", "-:+", "1/2-0", "0-½"])
@pytest.mark.parametrize("moves", ["*", "1. e4 *", "{}", "1. e4 {} {{absent}}"])
def test_the_result_of_a_forfeit_is_kept(read, result, moves):
    ending = "*" if result == "-:+" else result
    first, _ = read(f'[Event "?"]\n[Result "{result}"]\n\n{moves.format(ending)}\n\n{SHORT}')
    assert first.game.headers["Result"] == result


@pytest.mark.parametrize(
    ("between", "owner"),
    [("\n{note}\n\n", 0), ("\n{note}\n", 0), ("\n\n{note}\n\n", 0), ("\n; note\n\n", 0), ("\n\n{note}\n", 1)],
)
def test_a_comment_between_games_goes_to_the_nearer_or_else_the_earlier(read, between, owner):
    games = exported(read(SHORT.strip() + between + SHORT))
    assert ["note" in game for game in games] == [owner == 0, owner == 1]


def test_informant_symbols_speak_of_the_right_side_and_move(read):
    (record,) = read("1. d4↑ d5 → 2. c4 ⇆ ⨀ (⌓2. Nf3 ∆) e6 ‼ ⊥ 3. Nc3 --+ *")
    assert [node.nags for node in record.game.mainline()] == [{36}, {41}, {132, 23}, {3, 245}, {19}]
    assert record.game.next().next().variations[1].nags == {140, 142}


def test_kqkq_means_the_outer_rooks_when_the_two_sides_start_differently(read):
    (record,) = read('[FEN "rkrbbqnn/pppppppp/8/8/8/8/PPPPPPPP/NNQBBRKR w KQkq - 0 1"] 1. d4 *')
    assert record.game.board().castling_rights == chess.BB_F1 | chess.BB_H1 | chess.BB_A8 | chess.BB_C8


@pytest.mark.parametrize(("move", "flag", "rights"), [("O-O", False, "HBga"), ("a3", True, "HBga"), ("a3", False, "-")])
def test_later_in_a_game_chess960_is_told_by_castling_or_by_the_caller(move, flag, rights):
    lines = ['[FEN "rk4r1/ppp3p1/8/8/8/8/PPP5/1R1K3R w KQkq - 0 20"]', f"20. {move} *"]
    (record,) = parse_games(lines, Path("games"), chess960=flag)
    assert record.game.board().shredder_fen().split()[2] == rights


def test_tags_alone(tmp_path):
    odd = '[White "A \\"B\\""]\n[result "½:½"]\n1. Ke5 (1. d4 1-0)\n\n[Result "1-0"] 0-1\n\n[Event "cut]\n*'
    (path := tmp_path / "games.pgn").write_text(SHORT + odd, encoding="utf-8")
    plain, untidy, *broken = read_tags(path)
    assert (plain, untidy) == ({"Event": "Short", "Result": "1-0"}, {"White": 'A "B"', "Result": "1/2-1/2"})
    assert [(game.number, game.line) for game in broken] == [(3, 9), (4, 11)]
