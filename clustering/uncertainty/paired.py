"""Which of two clusterings or methods is closer to the truth, and by more than luck can explain?"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, csr_array
from scipy.special import ndtri, stdtrit

from ..common.arrays import Array
from ..counting.alignment import Rows, align
from ..counting.containers import Labels
from ..counting.encoding import Coded, encode, pair_codes
from ..counting.missing import Missing
from ..counting.noise import NoiseAs, NoiseLabel, as_singletons, gathered, noise_labels
from ..counting.table import count, prepare
from ..measures.catalogue import MEASURES, MeasureOrName, scorer
from ..measures.set_overlap import purity
from .bootstrap import recounter, resampler, widened_intervals
from .draws import MIN_DRAWS, TAILS, RandomState, plan, repeat
from .withholding import ALIKE, FEW_RUNS, objections

MIN_DISPUTED = 20  # rows that the two sides treat differently; the difference rests on those alone
MIN_RUNS = 10  # on a side that has several: fewer too often miss a method's unlucky runs
MAX_CELLS_DRAWN = 400_000_000  # combinations of labels × runs × draws, unless the number of draws is given


def difference(
    truth: Labels,
    first: Labels | pd.DataFrame,
    second: Labels | pd.DataFrame,
    *,
    measures: Iterable[MeasureOrName] | None = None,
    n_draws: int | None = None,
    random_state: RandomState = 0,
    missing: Missing = "raise",
    noise: NoiseLabel = None,
    noise_as: NoiseAs = "singletons",
) -> pd.DataFrame:
    """Score two clusterings or methods against one truth, and give the difference a 95% bootstrap interval.

    The interval allows for the rows being a sample. It allows for a method's seed only if you pass several runs.

    Parameters
    ----------
    truth
        A labelling of the rows.
    first, second
        Each a labelling of the same rows, or a DataFrame with a column for each run of one method.
    measures, n_draws, random_state
        As for `Comparison.chance`, but with fewer draws by default where the labels combine in very many ways.
    missing, noise, noise_as
        As for `contingency`. A row that is dropped is dropped for every run. A list of noise labels has three.

    Returns
    -------
    pandas.DataFrame
        By measure: the ``difference`` of the mean scores, first minus second, and the columns of
        `Comparison.intervals`. The interval is also withheld where the sides dispute fewer than 20 rows, or one
        has from 2 to 9 runs.

    See Also
    --------
    Comparison.intervals : An interval for one score.
    stability : What changes when an algorithm is rerun.

    References
    ----------
    Efron and Tibshirani (1993), *An Introduction to the Bootstrap*.

    Sellam and others (2022), "The MultiBERTs: BERT reproductions for robustness analysis", ICLR.

    Examples
    --------
    >>> from clustering import difference
    >>> truth, good, poor = [0, 0, 1, 1] * 100, [0, 0, 1, 1] * 100, [0, 1, 1, 1] * 100
    >>> found = difference(truth, good, poor, measures=["purity"]).loc["purity"]
    >>> float(found["difference"]), bool(found["low"] > 0)
    (0.25, True)
    """
    sides, noises = [_runs(first, "first"), _runs(second, "second")], noise_labels(noise, 3)
    noise = [noises[0], *[noises[1]] * len(sides[0]), *[noises[2]] * len(sides[1])]
    rows = prepare(align([encode(truth, "truth"), *sides[0], *sides[1]]), missing, noise, noise_as)
    (classes, *runs), counts = _combinations(rows)
    tables = [count(classes, run, counts) for run in runs]
    names, planned = plan(tables, measures, n_draws)

    observed = pd.DataFrame(list(map(scorer(names), tables)), columns=pd.Index(names, name="measure"))
    groups = np.split(np.arange(len(runs)), [len(sides[0])])
    classes, *runs = map(gathered, [classes, *runs])
    reason = FEW_RUNS if any(1 < len(group) < MIN_RUNS for group in groups) else ""
    reason = reason or ("" if _are_disputed(runs, len(sides[0]), counts) else ALIKE)
    reasons = [own or reason for own in objections(tables, names)]
    wanted = [name for name, reason in zip(names, reasons, strict=True) if not reason]

    # Every table is a sum of the same combinations of labels, so one draw resamples the same rows for all.
    rng = np.random.default_rng(random_state)
    kind = np.min_scalar_type(counts.sum())  # narrow numbers stay in the processor's cache
    resample, adders = resampler(counts, rng), [_adder(classes, run, kind) for run in runs]
    if n_draws is None:  # small tables can still hide a great many combinations
        n_draws = min(planned, max(MIN_DRAWS, MAX_CELLS_DRAWN // (len(counts) * len(runs))))
    scorers = [recounter(table, wanted, n_draws * len(runs)) for table in tables]
    scores = observed[wanted].to_numpy()

    def mean_score(sample: Array, group: Array) -> Array:
        times = np.bincount(rng.integers(len(group), size=len(group)), minlength=len(group))
        cells = {i: (adders[i] @ sample).astype(np.int64) for i in group[times > 0].tolist()}
        drawn = times[times > 0] @ np.array([scorers[i](own) for i, own in cells.items()])
        mean: Array = (drawn + (_widening(len(group)) - 1) * (times - 1) @ scores[group]) / len(group)
        return mean

    def draw() -> Array:
        sample = resample().astype(kind)
        return np.subtract(*(mean_score(sample, group) for group in groups))

    draws = repeat(draw, wanted, n_draws, "Resampling")
    found = observed.iloc[groups[0]].mean() - observed.iloc[groups[1]].mean()
    widths = np.array([MEASURES[name].high - MEASURES[name].low for name in names])
    intervals = widened_intervals(found, draws, np.outer(widths, [-1, 1]), reasons)
    return pd.concat([found.rename("difference"), intervals], axis=1).assign(rows=tables[0].n)


def _runs(side: Labels | pd.DataFrame, argument: str) -> list[Coded]:
    if isinstance(side, pd.DataFrame) and len(side.columns):
        return [encode(labels, f"{argument}[{name!r}]") for name, labels in side.items()]
    return [encode(side, argument)]


def _combinations(rows: Rows) -> tuple[list[Coded], Array]:
    """Return every combination of labels that occurs, as one code for each labelling, and how often it does."""
    sides = as_singletons(rows)[0].sides
    combination = np.zeros(len(rows.ids), dtype=np.int64)
    for side in sides:
        if int(combination.max(initial=0) + 1) * side.n_codes >= 2**63:
            combination = pd.factorize(combination, sort=True)[0]
        combination = combination * side.n_codes + side.codes
    combination = pd.factorize(combination, sort=True)[0]
    counts = np.bincount(combination)
    example = np.empty(len(counts), dtype=np.intp)
    example[combination] = np.arange(len(combination))
    return [side._replace(codes=side.codes[example]) for side in sides], counts


def _adder(classes: Coded, run: Coded, kind: np.dtype[Any]) -> csr_array:
    """Return the matrix that adds the combinations' counts up into the cells of a run's table."""
    cells = pd.factorize(pair_codes(classes, run), sort=True)[0].astype(np.int32)
    entries: Any = np.ones(len(cells), kind), cells, np.arange(len(cells) + 1, dtype=np.int32)
    return csr_array(csc_array(entries))  # by rows, its product takes half the time


@cache
def _widening(n_runs: int) -> float:
    """Resampling a few runs understates their spread, and takes it as known. This is Student's allowance for both."""
    if n_runs == 1:
        return 1.0
    return float(np.sqrt(n_runs / (n_runs - 1)) * stdtrit(n_runs - 1, TAILS[1]) / ndtri(TAILS[1]))


def _are_disputed(runs: list[Coded], n_first: int, counts: Array) -> bool:
    """Tell whether some run puts enough rows against the majorities of the other side's first run, or the reverse."""
    pairs = [(run, runs[n_first if i < n_first else 0]) for i, run in enumerate(runs)]
    tables = (count(one, other, counts) for pair in pairs for one, other in (pair, pair[::-1]))
    return any(round(table.n * (1 - purity(table))) >= MIN_DISPUTED for table in tables)
