"""Scripted targets with injected faults, which provide ground truth for failure modes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from cxsearch.core.case import Case
from cxsearch.core.chat import Reply, Request
from cxsearch.core.spec import Context, Spec
from cxsearch.triage.conditions import CaseAttribute, get_case_attributes


@dataclass(frozen=True)
class InjectedFault:
    trigger: frozenset[CaseAttribute]
    rate: float = 1.0  # probability of a failure when the trigger is present


class FaultInjectionTarget:
    """A target that answers a specification's cases correctly unless one of `faults` triggers.

    Run it with `self.spec`, a subclass of `spec` that records each case so that the target can look
    up the correct answer.
    """

    def __init__(self, spec: type[Spec], faults: Sequence[InjectedFault], seed: int = 0) -> None:
        self.faults = faults
        self._seed = seed
        self._request_counts: dict[str, int] = {}
        self._cases: dict[str, Case] = {}
        self._oracle = spec(Context())
        cases = self._cases

        class RecordingSpec(spec):  # type: ignore[misc,valid-type]
            async def run_case(self, case: Case, session: object) -> None:
                cases[case.text] = case
                await super().run_case(case, session)

        self.spec = RecordingSpec

    def find_triggered_faults(self, case: Case) -> list[InjectedFault]:
        attributes = get_case_attributes(case)
        return [fault for fault in self.faults if fault.trigger <= attributes]

    async def complete(self, request: Request) -> Reply:
        text = request.messages[-1].content
        case = self._cases[text]
        self._request_counts[text] = self._request_counts.get(text, 0) + 1
        random_value = Random(f"{self._seed}/{text}/{self._request_counts[text]}").random()
        wrong = any(random_value < fault.rate for fault in self.find_triggered_faults(case))
        return self._oracle.example_replies(case, right=not wrong)[0]


def draw_faults(
    generate_case: Callable[[Random], Case],
    rng: Random,
    fault_profiles: Sequence[tuple[int, int, float]],
    prevalence_range: tuple[float, float] = (0.005, 0.025),
) -> list[InjectedFault]:
    """Draw one fault for each (feature count, word count, rate) in `fault_profiles`.

    The fraction of inputs that trigger each fault lies in `prevalence_range`. Removing any of its
    conditions at least doubles that fraction. At most 10% of those inputs trigger an earlier fault,
    and no two faults share their rarest condition.
    """
    sample = [get_case_attributes(generate_case(rng)) for _ in range(3000)]
    inputs_by_attribute: dict[CaseAttribute, set[int]] = {}
    for index, attributes in enumerate(sample):
        for attribute in attributes:
            inputs_by_attribute.setdefault(attribute, set()).add(index)
    faults: list[InjectedFault] = []
    covered_inputs: set[int] = set()
    used_conditions: list[CaseAttribute] = []
    while len(faults) < len(fault_profiles):
        feature_count, word_count, rate = fault_profiles[len(faults)]
        attributes = sorted(rng.choice(sample))
        pools = [f for f in attributes if f[0] != "word"], [f for f in attributes if f[0] == "word"]
        if len(pools[1]) < word_count:
            continue
        trigger = [*rng.sample(pools[0], feature_count), *rng.sample(pools[1], word_count)]
        triggering_inputs = _find_matching_inputs(inputs_by_attribute, trigger, len(sample))
        rarest = [min(trigger, key=lambda attribute: len(inputs_by_attribute[attribute]))]
        relaxed_inputs = [
            _find_matching_inputs(inputs_by_attribute, set(trigger) - {attribute}, len(sample))
            for attribute in trigger
        ]
        if (
            prevalence_range[0] <= len(triggering_inputs) / len(sample) <= prevalence_range[1]
            and all(len(inputs) >= 2 * len(triggering_inputs) for inputs in relaxed_inputs)
            and len(triggering_inputs & covered_inputs) <= 0.1 * len(triggering_inputs)
            and not any(
                inputs_by_attribute[a] == inputs_by_attribute[b]
                for a in rarest
                for b in used_conditions
            )
        ):
            faults.append(InjectedFault(frozenset(trigger), rate))
            covered_inputs |= triggering_inputs
            used_conditions += rarest
    return faults


def _find_matching_inputs(
    inputs_by_attribute: Mapping[CaseAttribute, set[int]],
    attributes: Sequence[CaseAttribute] | set[CaseAttribute],
    size: int,
) -> set[int]:
    return set(range(size)).intersection(
        *(inputs_by_attribute[attribute] for attribute in attributes)
    )
