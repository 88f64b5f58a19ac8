import gzip
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text, read_yaml, write_private_file

UNICODE_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
]
CHARACTERS = st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters="\ufeff")


def write_and_read_bytes(directory, data):
    (path := directory / "file").write_bytes(data)
    return read_text(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE_ENCODINGS, "cp1252"])
@pytest.mark.parametrize(
    "text", ["Grüße für 5 €.\nNenne nie Müller.", "Keep it “short” – café.", "budget: 5\n", ""]
)
def test_text_is_independent_of_encoding_and_line_ending(tmp_path, text, encoding, newline):
    assert write_and_read_bytes(tmp_path, text.replace("\n", newline).encode(encoding)) == text


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.text(CHARACTERS) | st.sampled_from(["\n", "\t", "text: "])).map("".join))
@example("text: a rare letter \U0001a611\n")
@example("Ã© is mojibake, and a +AGEAYgBj- b is UTF-7")
@example('<meta charset="windows-1252">é ü')
@example("# coding: cp1252\né")
@example("\x1b[31mred\x1b[0m and a\x0cform feed")
@example("word " * 100_000 + "é")
def test_valid_utf8_is_never_read_as_another_encoding(tmp_path_factory, text):
    assert write_and_read_bytes(tmp_path_factory.getbasetemp(), text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"%PDF-1.7\n1 0 obj\n",
        bytes(100),
        gzip.compress(b"budget: 5\n", mtime=0),
        Random(0).randbytes(500),
        "Grüße für 5 €".encode()[:-1],
        "a truncated file".encode("utf-16")[:-1],
        "Никогда не упоминай Globex.".encode("cp1251"),
    ],
    ids=["png", "pdf", "zeros", "gzip", "random", "truncated utf-8", "truncated utf-16", "cp1251"],
)
def test_a_binary_or_corrupt_file_is_rejected(tmp_path, data):
    with pytest.raises(UsageError, match="file: not a text file"):
        write_and_read_bytes(tmp_path, data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rules:\n\t- id: a\n", "tabs"),
        ("rules:\n  - id:\xa0a\n    text: b\n", "no-break space"),
        ("seed:\xa01\n\n# Calls.\nbudget: 5\n", "no-break space"),
        ("```yaml\nbudget: 5\n```\n", "Remove the ```"),
    ],
)
def test_a_yaml_syntax_error_includes_a_hint(tmp_path, text, cause):
    (path := tmp_path / "file.yaml").write_text(text, "utf-8")
    with pytest.raises(UsageError, match=cause):
        read_yaml(path)


def test_a_failed_write_keeps_the_old_file_and_leaves_no_temporary_file(tmp_path):
    def generate_chunks():
        yield "new"
        raise OSError

    write_private_file(path := tmp_path / "file", "öld")
    with pytest.raises(OSError):
        write_private_file(path, generate_chunks())
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], "öld")
    assert path.stat().st_mode & 0o777 == 0o600
