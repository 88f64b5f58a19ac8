"""The plan of a run: the model, maximum calls and estimated cost of each role."""

from collections.abc import Sequence

from cxsearch.core.chat import Role
from cxsearch.core.spec import Spec
from cxsearch.core.values import FrozenModel
from cxsearch.runs.record import SpecRecord
from cxsearch.runs.roles import ModelRoles
from cxsearch.runs.settings import Settings

CHARS_PER_TOKEN = 4
TURN_TOKENS = 150  # a typical test input, with its share of earlier turns
# Typical (input, output) tokens of a call by role, excluding the app's system prompt.
HELPER_TOKENS = {"writer": (350, 150), "judge": (600, 60)}
WRITER_CALL_RATIO = 0.15  # typical writer calls per target call


class RolePlan(FrozenModel):
    role: Role
    model: str
    most_calls: int
    estimated_cost_usd: float | None  # None when the model has no known price


class Plan(FrozenModel):
    budgets: dict[str, int]  # target calls, by specification
    roles: tuple[RolePlan, ...]
    estimated_cost_usd: float | None
    max_cost_usd: float | None = None
    rules: int = 0  # number of rules that an audit will test
    need_a_judge: tuple[str, ...] = ()  # ids of rules that lack a qualified judge


def make_plan(
    specs: Sequence[Spec], records: Sequence[SpecRecord], roles: ModelRoles, settings: Settings
) -> Plan:
    """An audit in `specs` must already be prepared, which requires no model call."""
    target_calls = sum(record.budget for record in records)
    roles.set_call_limits(target_calls)
    context = specs[0].context
    prompt_tokens = (len(context.system) + len(str(context.tools))) // CHARS_PER_TOKEN
    output_tokens = sum(s.max_tokens * r.budget for s, r in zip(specs, records, strict=True)) // 2
    rules = [rule for spec in specs if spec.grid for rule in spec.grid.tested_rules]
    judge_rule_ids = [rule.id for rule in rules if rule.basis in ("judge", None)]
    judged_fraction = len(judge_rule_ids) / len(rules) if rules else 0
    role_plans = []
    for model in roles.models:
        if model.role == "target":
            max_calls, cost = (
                target_calls,
                model.estimate_cost(target_calls * (prompt_tokens + TURN_TOKENS), output_tokens),
            )
        else:
            max_calls = model.max_calls or 0
            expected_calls = min(
                max_calls,
                round(
                    target_calls
                    * (WRITER_CALL_RATIO if model.role == "writer" else judged_fraction)
                ),
            )
            call_input_tokens, call_output_tokens = HELPER_TOKENS[model.role]
            cost = model.estimate_cost(
                expected_calls * (call_input_tokens + prompt_tokens),
                expected_calls * call_output_tokens,
            )
        role_plans.append(
            RolePlan(
                role=model.role, model=model.name, most_calls=max_calls, estimated_cost_usd=cost
            )
        )
    costs = [role.estimated_cost_usd for role in role_plans]
    lacks_judge = roles.ensemble is None or roles.ensemble.known_qualified is False
    return Plan(
        budgets={record.name: record.budget for record in records},
        roles=tuple(role_plans),
        estimated_cost_usd=None if None in costs else sum(filter(None, costs)),
        max_cost_usd=settings.max_cost,
        rules=len(rules),
        need_a_judge=tuple(judge_rule_ids) if lacks_judge else (),
    )
