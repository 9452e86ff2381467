import bz2
import gzip
import lzma
import struct

import pytest
from xopen import zstd

from lancehead.errors import InputError
from lancehead.files.text import MAX_LINE_LENGTH, peek_line, read_lines

TEXT = "Réti\n\nlast"


def as_pzstd_does(*parts):
    """Each frame follows a skippable one that holds its length."""
    return b"".join(struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame for frame in map(zstd.compress, parts))


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r")),
        *(packer.compress(TEXT.encode()) for packer in (gzip, bz2, lzma, zstd)),
        as_pzstd_does(TEXT[:3].encode(), TEXT[3:].encode()),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\0\n").encode() + b"\0\0",
    ],
    ids=["utf-8", "bom", "utf-16", "latin-1", "crlf", "cr", "gzip", "bzip2", "xz", "zstd", "pzstd", "unmarked", "nul"],
)
def test_every_way_of_saving_reads_the_same(tmp_path, content):
    (path := tmp_path / "file.gz").write_bytes(content)  # the name plays no part
    stretches = []
    assert list(read_lines(path, stretches.append)) == ["Réti", "", "last"]
    assert sum(stretches) == len(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\n\0\1", "line 2: this is not a text file"),
        (bytes(range(255)), "this is not a text file"),
        (b"PK\x03\x04", "zip archive"),
        (lzma.compress(TEXT.encode())[:-20], "cannot be read"),
        (zstd.compress(TEXT.encode())[:-3], "cannot be read"),
        (gzip.compress(TEXT.encode())[:-9], "cannot be read"),
        (b"x" * (MAX_LINE_LENGTH + 1), "longer than"),
    ],
    ids=["binary", "like utf-16", "zip", "cut xz", "cut zstd", "cut gzip", "endless"],
)
def test_unreadable_files_are_named(tmp_path, content, cause):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_lines(path))


@pytest.mark.parametrize(
    "words",
    ["Réti", "Muñoz Grünfeld", "½-½", "Gauß ±", "±", "“Šahovic”", "Pérez,José Åberg Løvås João François Þröstur €5"],
)
def test_western_text_is_never_taken_for_another_script(tmp_path, capsys, words):
    lines = ["Ljubojević", *["1. e4"] * 20_000, f"1. e4 {{{words}}} e5", f'[White "{words}"]', "Ljubojević"]
    content = [line.encode("cp1252" if words in line else "utf-8") for line in lines]
    (path := tmp_path / "file").write_bytes(b"\n".join(content))
    assert list(read_lines(path)) == lines
    (notice,) = capsys.readouterr().err.splitlines()
    assert "read as windows-125" in notice  # for some letters, two code pages give the same text


def test_one_line_may_mix_utf_8_and_latin_1(tmp_path):
    (path := tmp_path / "file").write_bytes("± ".encode() + "Réti".encode("latin-1"))
    assert list(read_lines(path)) == ["± Réti"]


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("windows-1252", "Domínguez Pérez, Leinier", "Ibáñez, Iñaki"),
        ("windows-1252", "Høi, Carsten", "Lefèvre, François"),
        ("windows-1250", "Dvořák, Tomáš", "Řezníček, Vojtěch"),
        ("windows-1250", "Wojtaszek, Radosław", "Świercz, Dariusz"),
        ("windows-1254", "Y\u0131lmaz, Mustafa", "Erdoğmuş, Yağ\u0131z"),
        ("windows-1251", "Таль", "Ботвинник"),
        ("koi8-u", "Таль", "Ботвинник"),
        ("cp932", "小島 慎也", "南條 遼介"),
        ("gb18030", "丁立人", "侯逸凡"),
        ("cp949", "김민수", "이상훈"),
        ("cp874", "สมชาย ใจดี", "วิชัย สุขสันต์"),
    ],
)
def test_a_code_page_is_told_by_two_names(tmp_path, capsys, encoding, white, black):
    lines = [f'[White "{white}"]', f'[Black "{black}"]', "1. e4 *"]
    (path := tmp_path / "file").write_bytes("\n".join(lines).encode(encoding))
    assert list(read_lines(path)) == lines
    assert capsys.readouterr().err.count(f"read as {encoding}") == 1


def test_a_named_encoding_is_obeyed_without_a_notice(tmp_path, capsys):
    (path := tmp_path / "file").write_bytes("a\nLjubojević".encode("cp1250"))
    assert list(read_lines(path, encoding="cp1250")) == ["a", "Ljubojević"]
    assert not capsys.readouterr().err
    with pytest.raises(InputError, match="line 2: this is not utf-8 text"):
        list(read_lines(path, encoding="utf-8"))


def test_a_peek_loses_no_line():
    first, lines = peek_line(iter(["", "# note", " data ", "more"]), lambda line: line and not line.startswith("#"))
    assert (first, list(lines)) == ("data", ["", "# note", " data ", "more"])
