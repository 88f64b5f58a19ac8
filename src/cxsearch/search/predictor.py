"""The learned acceptance predicate: a case's failure probability, fitted on earlier trials."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cxsearch.core.case import Case
from cxsearch.core.trial import Trial

TOKEN = re.compile(r"[^\W\d]+|\d+|[^\w\s]")
MAX_EXAMPLES = 1500  # passes, and as many failures, so that the cost of a refit is bounded
REFIT_GROWTH = 0.06  # refit once the new examples reach this fraction of the stored ones
TREE_TOKEN_COUNT = 160  # the most informative tokens, on which the trees may split
TREE_COUNT = 32
TREE_WEIGHT_RANGE = 0.2, 0.9  # the minimum and maximum weight of the trees in the blend
BLEND_DECAY = 0.9  # applied at each refit to the sums that determine that weight
MIN_SPLIT_GAIN = 0.1  # in squared error; with no smaller split, one fault stays in one leaf
MAX_PASS_LABEL = 0.3  # the label of the nearest miss; the most severe failure has 1

type Example = tuple[list[str], list[float], float]  # tokens, numeric features and label


@dataclass(frozen=True)
class Prediction:
    """Each array has one value per case."""

    failure_probability: NDArray[np.float64]  # slightly discounted for low severity
    uncertainty: NDArray[np.float64]  # the standard deviation over the trees
    similar_failure_count: NDArray[np.float64]  # known failures in the same leaves


class FailurePredictor:
    """A blend of ridge regression, for weak additive effects, and extra trees, for interactions.

    Language models mostly fail by additive effects, and programs by interactions. So the blend
    weight is the one that best predicted recent trials before they were used for fitting.

    Both models use a case's features, choices and words. The words let them learn on a
    specification that declares no features.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._examples = {failed: deque[Example](maxlen=MAX_EXAMPLES) for failed in (False, True)}
        self._new_examples: deque[Example] = deque(maxlen=MAX_EXAMPLES)  # since the last fit
        # The numerator and denominator of the trees' least-squares weight.
        self._blend_sums = np.array([0.25, 0.5])
        self._vocabulary: dict[str, int] = {}
        self._ridge: Any = None
        self._trees: Any = None
        self._tree_columns = np.zeros(0, np.intp)

    @property
    def is_fitted(self) -> bool:
        return self._trees is not None

    def record_trials(self, trials: Sequence[Trial]) -> None:
        for trial in trials:
            verdict = trial.verdict
            if verdict.outcome != "error":
                pass_label = MAX_PASS_LABEL * verdict.nearness**2
                label = 0.7 + 0.3 * verdict.severity if trial.failed else pass_label
                example = _extract_tokens(trial.case), _extract_numeric(trial.case), label
                self._examples[trial.failed].append(example)
                self._new_examples.append(example)
        example_count = sum(map(len, self._examples.values()))
        if len(self._new_examples) >= max(8, REFIT_GROWTH * example_count):
            self._fit_models()

    def predict(self, cases: Sequence[Case]) -> Prediction:
        trees, ridge = self._predict_separately(
            list(map(_extract_tokens, cases)), list(map(_extract_numeric, cases))
        )
        weight = np.clip(self._blend_sums[0] / self._blend_sums[1], *TREE_WEIGHT_RANGE)
        blended = weight * trees.failure_probability + (1 - weight) * ridge
        return replace(trees, failure_probability=blended)

    def _predict_separately(
        self, tokens: Sequence[Sequence[str]], numeric: Sequence[Sequence[float]]
    ) -> tuple[Prediction, NDArray[np.float64]]:
        """Return the predictions of the trees and of the ridge regression."""
        matrix = self._build_token_matrix(tokens)
        tree_input = self._build_tree_input(matrix, numeric)
        trees = [tree.tree_ for tree in self._trees.estimators_]
        leaves = [(tree, tree.apply(tree_input)) for tree in trees]
        values = np.stack([tree.value[leaf, 0, 0] for tree, leaf in leaves])
        leaf_sizes = np.stack([tree.n_node_samples[leaf] for tree, leaf in leaves])
        ridge = np.clip(matrix @ self._ridge.coef_ + self._ridge.intercept_, 0, 1)
        failure_counts = (values * leaf_sizes).mean(axis=0)
        return Prediction(values.mean(axis=0), values.std(axis=0), failure_counts), ridge

    def _update_blend(self) -> None:
        tokens, numeric, labels = zip(*self._new_examples, strict=True)
        trees, ridge = self._predict_separately(tokens, numeric)
        delta = trees.failure_probability - ridge
        new_sums = [delta @ (labels - ridge), delta @ delta]
        self._blend_sums = BLEND_DECAY * self._blend_sums + new_sums

    def _fit_models(self) -> None:
        tokens, numeric, raw_labels = zip(
            *self._examples[False], *self._examples[True], strict=True
        )
        labels = np.array(raw_labels)
        if not np.ptp(labels):
            return
        from sklearn.ensemble import ExtraTreesRegressor
        from sklearn.linear_model import Ridge

        if self.is_fitted:
            self._update_blend()
        self._new_examples.clear()
        unique_tokens = dict.fromkeys(token for row in tokens for token in row)
        self._vocabulary = {token: column for column, token in enumerate(unique_tokens)}
        matrix = self._build_token_matrix(tokens)
        self._ridge = Ridge(alpha=25, solver="sparse_cg", tol=1e-2).fit(matrix, labels)
        counts = np.asarray(matrix.sum(axis=0)).ravel()
        deviations = np.sqrt((counts + 2) * (1 - counts / len(labels)) + 1)
        relevance = np.abs(matrix.T @ (labels - labels.mean())) / deviations
        self._tree_columns = np.argsort(-relevance, kind="stable")[:TREE_TOKEN_COUNT]
        self._trees = ExtraTreesRegressor(
            TREE_COUNT,
            max_features=0.25,
            min_impurity_decrease=MIN_SPLIT_GAIN / len(labels),
            random_state=self._seed,
        ).fit(self._build_tree_input(matrix, numeric), labels)

    def _build_token_matrix(self, rows: Sequence[Sequence[str]]) -> Any:
        from scipy.sparse import csr_array

        get_column = self._vocabulary.get
        row_columns = [[c for c in map(get_column, row) if c is not None] for row in rows]
        columns = np.array([c for row in row_columns for c in row], np.int32)
        offsets = np.cumsum([0, *map(len, row_columns)], dtype=np.int32)
        shape = len(rows), len(self._vocabulary)
        return csr_array((np.ones(len(columns), np.float32), columns, offsets), shape=shape)

    def _build_tree_input(
        self, matrix: Any, numeric: Sequence[Sequence[float]]
    ) -> NDArray[np.float32]:
        columns = [matrix[:, self._tree_columns].toarray(), np.array(numeric)]
        return np.ascontiguousarray(np.hstack(columns), np.float32)


def _extract_tokens(case: Case) -> list[str]:
    words = TOKEN.findall(case.text.lower())
    features = [f"={feature}" for feature in case.feature_signature if feature]
    return list(
        dict.fromkeys(
            [
                *features,
                *map("&".join, combinations(features, 2)),
                *(f"{name}={value}" for name, value in case.choices.items()),
                *(f"#{len(word)}" for word in words if word.isdigit()),
                *words,
                *map(" ".join, pairwise(words)),
            ]
        )
    )


def _extract_numeric(case: Case) -> list[float]:
    """Features that correlate with difficulty: text length, and the count and size of numbers."""
    text = case.text
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", text)]
    return [len(text), len(numbers), np.log1p(max(numbers or [0])), np.log1p(min(numbers or [0]))]
