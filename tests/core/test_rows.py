import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AliasChoices, Field

from cxsearch.core.errors import UsageError
from cxsearch.core.rows import read_rows
from cxsearch.core.values import FrozenModel


class Pet(FrozenModel):
    pet_name: str
    kind: str = Field(validation_alias=AliasChoices("kind", "species"))
    legs: int = 4


PETS = [Pet(pet_name="Zoë", kind="cat, grey"), Pet(pet_name="Bo", kind="hen", legs=2)]
OBJECTS = [{"pet_name": "Zoë", "kind": "cat, grey"}, {"Pet Name": "Bo", "kind": "hen", "legs": 2}]


def write_and_read_rows(directory, content, name="pets.csv", encoding="utf-8"):
    (directory / name).write_bytes(content.encode(encoding))
    return read_rows(directory / name, Pet)


@pytest.mark.parametrize(
    "content",
    [
        'pet_name,kind,legs\nZoë,"cat, grey",\nBo,hen,2\n',
        'pet_name, kind, legs\nZoë, "cat, grey"\nBo , hen, 2',
        "sep=;\r\nPet Name;KIND;Legs\r\nZoë;cat, grey;\r\n;;\r\nBo;hen;2\r\n",
        'Our 12" list, by kind\n\n\tid\tPet-name \tSpecies\tlegs\t\n\t1\tZoë\tcat, grey\t\t\n'
        "\t2\tBo\then\t2\t\n",
        "pet_name|kind|legs\nZoë|cat, grey|\npet_name|kind|legs\nBo|hen|2\n",
        "```csv\npet_name;kind;legs\nZoë;cat, grey;\nBo;hen;2\n```\n",
        "\n\n".join(json.dumps(row | {"note": 1}) for row in OBJECTS),
        json.dumps([OBJECTS[0] | {"legs": None}, OBJECTS[1]], indent=2),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_and_encoding_variants_give_the_same_rows(tmp_path, content, encoding):
    assert write_and_read_rows(tmp_path, content, encoding=encoding) == PETS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no header row"),
        ("a.csv", "Zoë,cat\n", 'no header row.*"pet_name", "kind"'),
        ("a.csv", "title\npet_name,sort\nBo,hen\n", 'line 2: the header has no column "kind"'),
        ("a.csv", "pet_name,kind\n", "has no rows"),
        ("a.csv", 'pet_name,kind\nBo,"a\nb"\nZoë,cat, grey\n', "line 4: 3 cells"),
        ("a.csv", 'pet_name,kind\nBo,"hen\nZoë,cat\n', "line 2: a double quote"),
        ("a.csv", "pet_name,kind,legs\n\nBo,hen,two\n", "line 3, legs: .*integer"),
        ("a.csv", "pet_name,kind\nBo\n", "line 2, kind: Field required"),
        ("a.csv", "pet_name,kind,species\nBo,hen,cat\n", 'line 2: "kind" is given twice'),
        ("a.jsonl", '\n{"kind": "a", "kind": "b"}', 'line 2: "kind" is given twice'),
        ("a.jsonl", '\n{"pet_name": "Bo"\n{"pet_name": "Al"}', "line 2: not valid JSON"),
        ("a.jsonl", "3\n", "line 1: a row must be an object"),
        ("a.json", '[{"pet_name": "Bo", "kind": "hen"}, {}]', "item 2, pet_name"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_errors_name_the_file_location_and_cause(tmp_path, name, content, message):
    with pytest.raises(UsageError, match=f"{name}.*{message}"):
        write_and_read_rows(tmp_path, content, name)


def test_a_cell_may_be_as_long_as_a_reply(tmp_path):
    assert (
        len(write_and_read_rows(tmp_path, "pet_name,kind\nBo," + "hen " * 50_000)[0].kind)
        == 199_999
    )


CELL = st.text("ab ,;|\t\n\"'{}", max_size=8).map(lambda text: f"x{text}y")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_csv_writer_output_round_trips(tmp_path_factory, rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("pet_name", "kind"), *rows])
    pets = write_and_read_rows(tmp_path_factory.mktemp("rows"), file.getvalue())
    assert [(pet.pet_name, pet.kind) for pet in pets] == rows
