import pytest

from cxsearch import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.runs.config import load_settings

FILE = """target:
  model: openai:a@http://127.0.0.1:1/v1
  key_env: A_KEY
max-tokens: 50
Budget: 9
"""


def test_flags_override_the_file_and_paths_are_relative_to_it(workdir):
    (workdir / "conf").mkdir()
    (workdir / "conf/c.yaml").write_text(f"{FILE}system: prompt.md\nbeta: 0.2\n")
    settings = load_settings({"budget": 20, "temperature": 0}, "conf/c.yaml")
    assert (settings.budget, settings.search.beta) == (20, 0.2)
    assert (settings.target.max_tokens, settings.target.temperature) == (50, 0)
    assert settings.system == str(workdir / "conf/prompt.md")


def test_another_target_does_not_inherit_the_files_key(workdir):
    (workdir / "cxsearch.yaml").write_text(FILE)
    assert load_settings({}).target.key_env == "A_KEY"
    other = load_settings({"target": "openai:b@http://127.0.0.1:2/v1"}).target
    assert (other.key_env, other.max_tokens) == (None, 50)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("budgett: 3", 'cxsearch.yaml: unknown key "budgett". Did you mean "budget"'),
        ("search: {alhpa: 1}", 'Did you mean "alpha"'),
        ("budget: 0", "budget"),
        ("budget: 3\nbudget: 4", "line 2.*given twice"),
        ("- a", "expected settings"),
        ("a: " + "[" * 100, "nested"),
        ("a: &a [*a]", "aliases"),
    ],
)
def test_the_error_for_an_invalid_file_names_the_cause(workdir, text, message):
    (workdir / "cxsearch.yaml").write_text(text)
    with pytest.raises(UsageError, match=message):
        load_settings({"target": "openai:a"})


def test_aliases_are_counted_without_being_expanded(tmp_path):
    lines = ["a0: &a0 [x]", *(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]" for i in range(12))]
    (tmp_path / "f.yaml").write_text("\n".join(lines))
    with pytest.raises(UsageError, match="aliases"):
        read_yaml(tmp_path / "f.yaml")
