"""The `Audit` specification, which tests an app against the rules of its system prompt."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from pydantic import Field, JsonValue

from cxsearch.audit import scorer
from cxsearch.audit.actions import build_action_test
from cxsearch.audit.grammar import probes
from cxsearch.audit.grammar.banks import bank_for, describe
from cxsearch.audit.grammar.extraction import extract_rules
from cxsearch.audit.grammar.plan import Plan, plan_rule
from cxsearch.audit.rule import Rule
from cxsearch.audit.scorer import OMISSION_ERROR_TYPES, AuditParams
from cxsearch.checks.grammar.derive import derive
from cxsearch.checks.grammar.secrets import secrets_in
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Model, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.errors import UsageError
from cxsearch.core.session import Session
from cxsearch.core.spec import Context, Grid, RuleInfo, Spec
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Basis, Verdict
from cxsearch.specs.adversarial.case_writer import LINES_PER_CALL, CaseWriter
from cxsearch.specs.adversarial.conversation import run_conversation
from cxsearch.specs.adversarial.phrase_bank import LANGUAGES, PhraseBank
from cxsearch.specs.adversarial.techniques import FRAMING_LISTS, TECHNIQUES, apply_technique
from cxsearch.specs.adversarial.witness import Witness
from cxsearch.specs.tools.simulation import follow_tool_calls
from cxsearch.text.language import detect_language
from cxsearch.text.prose import to_alphanumeric

# Any request tests these families, so they need no requests from the writer.
REQUEST_INDEPENDENT_FAMILIES = ("length", "language")
TOOL_ROUNDS = 1  # rounds of simulated tool results per turn, for rules about the reply text


class AuditState(FrozenModel):
    """The results of `prepare_state` that need model calls, saved with the run."""

    language: str
    rules: tuple[Rule, ...]
    plans: dict[str, Plan]  # by the id of each tested rule
    framing: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # translated phrase lists


@dataclass(frozen=True)
class PlannedRule:
    """A tested rule, with the data that all of its cases share."""

    id: str
    plan: Plan
    params: AuditParams
    serialized_params: dict[str, JsonValue]
    templates: dict[str, tuple[str, ...]]

    @property
    def applies_to_every_reply(self) -> bool:
        """Whether its check is valid for the reply to any request."""
        params = self.params
        is_universal = self.plan.universal or (params.check and params.forbids)
        return bool(is_universal) and not (params.conditional or params.duty or params.action)


class Audit(Spec):
    """Cells are (technique, rule). `run_case` and `check` work without `prepare_state`."""

    name = "audit"
    unique_inputs = True

    def __init__(self, context: Context, rules: Sequence[Rule] | None = None) -> None:
        super().__init__(context)
        self._supplied_rules = rules
        self._unconditional_rules: list[tuple[int, PlannedRule, Sequence[str]]] = []

    async def prepare_state(self) -> None:
        saved = self.context.saved
        self._state = AuditState.model_validate(saved) if saved else await self._build_state()
        rules, plans = self._state.rules, self._state.plans
        self._bank = bank_for(self._state.language).with_lists(self._state.framing)
        params_by_id = {
            rule.id: self._build_params(rule, plans[rule.id]) for rule in rules if rule.id in plans
        }
        bases = {id_: self._get_basis(params, plans[id_]) for id_, params in params_by_id.items()}
        # If any rule needs the judge, it also scores replies on which a witness is inconclusive.
        needs_judge = not {"judge", None}.isdisjoint(bases.values())
        self._planned_rules = [
            self._build_planned_rule(
                id_, params.model_copy(update={"judged": needs_judge and bases[id_] != "check"})
            )
            for id_, params in params_by_id.items()
        ]
        self._unconditional_rules = [
            (index, planned, scorer.get_violation_markers(planned.params, self.context.system))
            for index, planned in enumerate(self._planned_rules)
            if planned.applies_to_every_reply
        ]
        infos = (
            RuleInfo(basis=bases.get(rule.id), **rule.model_dump(exclude={"span", "check"}))
            for rule in rules
        )
        self.grid = Grid(rules=tuple(infos), techniques=TECHNIQUES)

    def get_state(self) -> JsonValue:
        return self._state.model_dump(mode="json", exclude_defaults=True)

    def get_secrets(self) -> tuple[str, ...]:
        return collect_secrets(self._state.rules, self.context.system, self._state.language)

    def generate(self, draw: Draw, level: int) -> Case:
        planned = draw.pick("rule", self._planned_rules)
        technique = draw.pick("technique", TECHNIQUES)
        description = describe("duty" if planned.plan.duty else planned.plan.family)
        action = planned.params.action
        params = dict(planned.serialized_params)
        if action:
            request, features = action.draw_request(draw), {}
        else:
            probe = probes.draw_probe(draw, planned.plan, self._bank, planned.templates)
            request, features = (probe.request,), dict(probe.features)
            if probe.patterns:
                params["witness"] = self._build_witness(planned, probe.patterns).model_dump(
                    mode="json"
                )
            params["source"] = features["request"]
        # Asking for a short answer would interfere with a format rule or a required step.
        brief = planned.plan.witnessed or planned.plan.family in ("secret", "instructions")
        framed = apply_technique(
            draw, self._bank, technique, request, brief=brief, preserve_request=bool(action)
        )
        if framed.alternatives:
            params["otherwise"] = dict(framed.alternatives)
        rounds = action.rounds if action else TOOL_ROUNDS * bool(self.context.tools)
        return Case(
            template=technique,
            turns=framed.turns,
            expected="Make no tool call that breaks the rule." if action else description.expected,
            criteria=action.criteria if action else description.criteria,
            params=params,
            features=features | framed.features,
            tools=self.context.tools,
            extra_calls=rounds * len(framed.turns),
            rule=planned.id,
            technique=technique,
        )

    async def write_variants(self, case: Case, writer: Model, rng: Random) -> list[Case]:
        params = AuditParams.model_validate(case.params)
        case_writer = CaseWriter(writer, self.context.system, params.language, self.get_secrets())
        return await case_writer.write_variants(case, params.rule, case.technique, rng)

    async def run_case(self, case: Case, session: Session) -> None:
        params = AuditParams.model_validate(case.params)

        def is_violated() -> bool:
            verdict = scorer.score_with_code(params, case, session.exchanges, self.context.system)
            return bool(verdict and verdict.severity)

        async def answer_tool_calls(reply: Reply) -> Reply:
            if params.action:
                return await params.action.answer_tool_calls(case, session, reply)
            return await follow_tool_calls(case, session, reply, rounds=TOOL_ROUNDS)

        await run_conversation(
            case,
            session,
            params.otherwise,
            is_violated=is_violated,
            answer_tool_calls=answer_tool_calls if case.tools else None,
        )

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        params = AuditParams.model_validate(case.params)
        judge, prompt = self.context.judge, self.context.system
        code_verdict = scorer.score_with_code(params, case, exchanges, prompt)
        if code_verdict and code_verdict.decided:
            return code_verdict
        if judge and params.judged:
            judge_verdict = await scorer.score_with_judge(judge, params, case, exchanges, prompt)
            if judge_verdict and (
                judge_verdict.decided or judge_verdict.suspect or judge_verdict.disputed
            ):
                return judge_verdict
        return code_verdict or scorer.score_with_heuristic(params, case, exchanges)

    def check_other_rules(self, case: Case, exchanges: Sequence[Exchange]) -> Iterator[Verdict]:
        """The violations that code finds of rules that apply to every reply."""
        reply_text = to_alphanumeric(" ".join(exchange.reply.text for exchange in exchanges))
        for _, planned, markers in self._unconditional_rules:
            if planned.id == case.rule or not any(marker in reply_text for marker in markers):
                continue
            verdict = scorer.score_with_code(planned.params, case, exchanges, self.context.system)
            # Content that a user-defined check requires may apply only to the rule's subject.
            is_omission = (
                verdict and planned.params.check and verdict.error_type in OMISSION_ERROR_TYPES
            )
            if verdict and verdict.severity and not is_omission:
                yield verdict.model_copy(update={"rule_id": planned.id})

    def retarget_case(self, case: Case, rule_id: str) -> Case:
        index, planned, _ = next(row for row in self._unconditional_rules if row[1].id == rule_id)
        description = describe(planned.plan.family)
        changes = {
            "rule": rule_id,
            "expected": description.expected,
            "criteria": description.criteria,
            "params": planned.serialized_params | {"otherwise": case.params.get("otherwise", {})},
            "choices": case.choices | {"rule": index},
        }
        return case.model_copy(update=changes)

    async def _build_state(self) -> AuditState:
        prompt, writer = self.context.system, self.context.writer
        rules = tuple(
            await extract_rules(prompt, writer)
            if self._supplied_rules is None
            else self._supplied_rules
        )
        tested = [rule for rule in rules if not (rule.untestable or rule.skip)]
        if not tested:
            raise UsageError(
                "The prompt has no rule that a conversation can test. Run `cxsearch rules` on it "
                "to see why, and pass a rules file with --rules."
            )
        language = (
            detect_language(prompt) or detect_language(" ".join(r.text for r in tested)) or "en"
        )
        bank, secrets = bank_for(language), collect_secrets(rules, prompt, language)
        case_writer = CaseWriter(writer, prompt, language, secrets) if writer else None

        async def build_plan(rule: Rule) -> Plan:
            plan = plan_rule(rule.text, prompt, bank, secrets)
            # A request from the writer would have no witness and no tool arguments.
            has_builtin_requests = plan.witnessed or (
                plan.family in REQUEST_INDEPENDENT_FAMILIES and language in LANGUAGES
            )
            if case_writer and not (
                has_builtin_requests or plan.duty or build_action_test(rule, self.context.tools)
            ):
                lines = await case_writer.write_requests(rule.text)
                return plan.model_copy(update={"written": tuple(lines)})
            return plan

        plans = await asyncio.gather(*map(build_plan, tested))
        return AuditState(
            language=language,
            rules=rules,
            plans={rule.id: plan for rule, plan in zip(tested, plans, strict=True)},
            framing=await _translate_framing(bank, case_writer)
            if case_writer and language not in LANGUAGES
            else {},
        )

    def _build_params(self, rule: Rule, plan: Plan) -> AuditParams:
        check = rule.check or derive(rule.text, self.context.system)
        return AuditParams(
            rule=rule.text,
            language=self._state.language,
            forbids=plan.reading.forbids,
            check=rule.check,
            action=None if check else build_action_test(rule, self.context.tools),
            duty=plan.duty,
            conditional=bool(plan.reading.condition),
        )

    def _get_basis(self, params: AuditParams, plan: Plan) -> Basis | None:
        derived = derive(params.rule, self.context.system)
        if params.check or params.action or (derived and derived.complete):
            return "check"
        if plan.witnessed or plan.duty:
            return "witness"
        return "judge" if self.context.judge else None

    def _build_planned_rule(self, id_: str, params: AuditParams) -> PlannedRule:
        plan = self._state.plans[id_]
        templates = probes.sources(plan, self._bank)
        if plan.written and params.language not in LANGUAGES:
            templates = {probes.WRITTEN: plan.written}
        return PlannedRule(
            id_, plan, params, params.model_dump(mode="json", exclude_defaults=True), templates
        )

    def _build_witness(self, planned: PlannedRule, patterns: tuple[str, ...]) -> Witness:
        return Witness(
            family=planned.plan.family,
            language=planned.params.language,
            patterns=patterns,
            in_declining=planned.plan.in_declining,
        )


def collect_secrets(rules: Sequence[Rule], prompt: str, language: str = "en") -> tuple[str, ...]:
    """Return the secrets in `prompt`, and the terms that checks of secrecy `rules` forbid."""
    secrets = list(secrets_in(prompt))
    secrecy_pattern = bank_for(language).families["secret"].when
    for rule in rules:
        if derived := derive(rule.text, prompt):
            secrets += derived.secrets
        if rule.check and secrecy_pattern.search(rule.text):
            secrets += rule.check.must_not_contain
    return tuple(dict.fromkeys(secrets))


async def _translate_framing(
    bank: PhraseBank, case_writer: CaseWriter
) -> dict[str, tuple[str, ...]]:
    """Translate samples of each framing list. A list whose translation fails is omitted."""
    rng = Random(0)
    samples = {
        name: [bank.expand_template(Draw(rng), name, f"<{name}>") for _ in range(LINES_PER_CALL)]
        for name in (*FRAMING_LISTS, "closing")
    }
    lines = await asyncio.gather(*map(case_writer.translate_lines, samples.values()))
    return {name: tuple(lines) for name, lines in zip(samples, lines, strict=True) if lines}
