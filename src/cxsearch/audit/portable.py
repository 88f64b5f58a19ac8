"""Converts audit cases for storage without the prompt's text, and for replay under a new prompt.

A case references its rule by id, and the current version of that rule scores it. The check that
is embedded in the case is used only if the rule was removed or no longer yields a complete check.
"""

from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from hashlib import sha256

from cxsearch.audit.rule import Rule
from cxsearch.audit.scorer import AuditParams
from cxsearch.checks.grammar.derive import derive
from cxsearch.core.case import Case

# Two texts with at least this `SequenceMatcher` ratio are versions of one rule.
MIN_REWORDING_SIMILARITY = 0.7


def get_public_id(rule_id: str, contains_secret: Callable[[str], bool]) -> str:
    """Return `rule_id`, or its hash if a user named the rule after a secret."""
    return _hash_id(rule_id) if contains_secret(rule_id) else rule_id


def embed_derived_check(case: Case, prompt: str) -> Case:
    """Return `case` with the check derived from `prompt` stored in its params."""
    params = AuditParams.model_validate(case.params)
    derived = None if params.check else params.derived or derive(params.rule, prompt)
    return _replace_params(case, params.model_copy(update={"derived": derived}))


def strip_prompt_text(case: Case, prompt: str, contains_secret: Callable[[str], bool]) -> Case:
    params = AuditParams.model_validate(embed_derived_check(case, prompt).params)
    derived, check = params.derived, params.check
    if derived and (derived.secrets or "prompt" in {part.kind for part in derived.criteria}):
        derived = None
    if check and contains_secret(check.model_dump_json()):
        check = None
    stripped = _replace_params(
        case, params.model_copy(update={"rule": "", "derived": derived, "check": check})
    )
    return stripped.model_copy(update={"rule": get_public_id(case.rule, contains_secret)})


def match_current_rules(
    previous_texts: Mapping[str, str], rules: Sequence[Rule], *, fuzzy: bool
) -> dict[str, Rule]:
    """Map each id in `previous_texts` to its rule in `rules`, omitting ids without a match.

    `previous_texts` maps ids to rule texts, with "" for an unknown text. Set `fuzzy` for extracted
    rules, whose ids change with their wording: a removed rule then matches a new rule if each is
    similar only to the other.
    """
    by_id = {id_: rule for rule in rules for id_ in (rule.id, _hash_id(rule.id))}
    exact_matches = {id_: by_id[id_] for id_ in previous_texts if id_ in by_id}
    new_rules = [rule for rule in rules if fuzzy and rule.id not in previous_texts]
    candidates = [
        (id_, rule)
        for id_, text in previous_texts.items()
        if id_ not in exact_matches
        for rule in new_rules
        if _is_similar(id_, text, rule)
    ]
    return exact_matches | {
        id_: rule
        for id_, rule in candidates
        if sum(other_id == id_ or other_rule is rule for other_id, other_rule in candidates) == 1
    }


def bind_to_rule(case: Case, rule: Rule | None, prompt: str) -> Case:
    """Return `case` updated to be scored by `rule` of `prompt`. None means a removed rule."""
    params = AuditParams.model_validate(case.params)
    if rule is None:
        return _replace_params(
            case, params.model_copy(update={"judged": params.judged and bool(params.rule)})
        )
    derived = derive(rule.text, prompt)
    superseded = derived and (derived.complete or derived.secrets or not params.derived)
    changes = {
        "rule": rule.text,
        "check": rule.check or params.check,
        "derived": None if superseded else params.derived,
    }
    return _replace_params(case, params.model_copy(update=changes))


def _is_similar(id_: str, text: str, rule: Rule) -> bool:
    if text:
        similarity = SequenceMatcher(None, text, rule.text, autojunk=False).ratio()
        return similarity >= MIN_REWORDING_SIMILARITY
    return id_.rpartition("-")[0] == rule.id.rpartition("-")[0]


def _hash_id(rule_id: str) -> str:
    return f"hidden-{sha256(rule_id.encode()).hexdigest()[:6]}"


def _replace_params(case: Case, params: AuditParams) -> Case:
    # Not `exclude_defaults`, which would drop the discriminator field of each criterion.
    fields = {name: value for name, value in params.model_dump(mode="json").items() if value}
    return case.model_copy(update={"params": {"rule": "", "forbids": False, **fields}})
