"""Heatmaps of the confusion matrix, the F-measure matrix and the agreement matrix."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from ..common.arrays import Array
from ..common.captions import amount, captions
from ..common.errors import TooLargeError
from ..common.short_names import shortened
from ..counting.containers import Labels
from ..counting.table import Contingency, as_table, aside_note, gather_noise, takes_a_table
from ..counting.titles import side_titles
from ..measures.set_overlap import FMatching, Matching, f_partners, overlap_partners, pair_f
from . import canvas
from .canvas import LINE, NARROW, POINTS_PER_INCH, VERMILION, height_of, width_of
from .lettering import as_plain_text, inches, wrapped

MAX_SIDE = 100
MAX_ANNOTATED_SIDE = 40
TINY_SIDE, SMALL_SIDE = 6, 12
LOG_SPAN = 100  # counts that differ by more than this factor get a logarithmic scale
MIN_FONT_SIZE = 5  # in the caller's axes, numbers that would be smaller are left out
NARROW_LINE = 14  # columns of text
AXIS_TITLE, COLOUR_BAR = 0.6, 1.0  # inches across
MAX_LEVEL = 5  # inches for the columns' names side by side; past this they stand upright
NO_CELLS = np.array([], dtype=int)
DARK_FROM = 0.6  # the point on the colour scale from which numbers are white


class Scale(NamedTuple):
    """How a heatmap's values are coloured, written and called."""

    norm: Normalize
    write: Callable[[float], str]
    title: str


@takes_a_table
def confusion_heatmap(
    labels_true: Labels | Contingency,
    labels_pred: Labels | None = None,
    *,
    reorder: bool = False,
    matching: Matching = "optimal",
    ax: Axes | None = None,
) -> Axes:
    """Draw the counts, on a logarithmic colour scale if they span more than a factor of 100.

    Parameters
    ----------
    labels_true, labels_pred
        Two labellings, or one table, of at most 100 clusters each. Empty cells are left blank.
        Noise is one last row or column, and nobody's partner. A note counts the rows that were left out.
    reorder : bool
        Whether to put the matched pairs on the diagonal, largest first, and outline them.
    matching : {"optimal", "greedy"}
        How the pairs are matched, as for `clustering.maximum_matching`.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    f_measure_heatmap : The same grid, with each overlap set against the two clusters' sizes.
    flow_diagram : The same counts as ribbons, for any number of clusters.
    clustering.Contingency.to_frame : The counts as a DataFrame.

    Examples
    --------
    >>> from clustering import plots
    >>> ax = plots.confusion_heatmap(["a", "a", "b", "b"], [1, 1, 0, 1], reorder=True)
    """
    table = as_table(labels_true, labels_pred)
    counts = _grid(table, table.counts, np.add)
    low, high = np.nanmin(counts), np.nanmax(counts)
    scale = Scale(Normalize(0, high), amount, "items")
    if high > LOG_SPAN * low:
        scale = Scale(LogNorm(low, high), amount, "items (log scale)")
    cells = overlap_partners(table, matching) if reorder else NO_CELLS
    return _table_heatmap(table, counts, cells, scale, ax)


@takes_a_table
def f_measure_heatmap(
    labels_true: Labels | Contingency,
    labels_pred: Labels | None = None,
    *,
    reorder: bool = False,
    matching: FMatching = "optimal",
    ax: Axes | None = None,
) -> Axes:
    """Draw the F of every class with every cluster.

    A row that is noise in one labelling only is never right, so it has no F.

    Parameters
    ----------
    labels_true, labels_pred
        Two labellings, or one table, of at most 100 clusters each. Empty cells are left blank.
        Noise is one last row or column, and nobody's partner. A note counts the rows that were left out.
    reorder : bool
        Whether to put the matched pairs on the diagonal, best first, and outline them.
    matching : {"optimal", "greedy", "shared"}
        How the pairs are matched, as for `clustering.f_measure`.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    confusion_heatmap : The counts behind these values.
    clustering.f_measure_matrix : The values as a DataFrame.

    Examples
    --------
    >>> from clustering import plots
    >>> ax = plots.f_measure_heatmap(["a", "a", "b", "b"], [1, 1, 0, 1], reorder=True)
    """
    table = as_table(labels_true, labels_pred)
    values = _grid(table, pair_f(table), np.maximum)

    def write(f: float) -> str:
        if max(values.shape) <= SMALL_SIDE:
            return f"{f:.2f}"
        return f"{f:.2f}".removeprefix("0") if round(f, 2) else ""

    scale = Scale(Normalize(0, np.nan_to_num(values).max() or 1), write, "F of the pair")
    return _table_heatmap(table, values, f_partners(table, matching) if reorder else NO_CELLS, scale, ax)


def agreement_heatmap(matrix: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw how well many labellings agree.

    Parameters
    ----------
    matrix : pandas.DataFrame
        The result of `clustering.agreement_matrix`, for at most 100 labellings.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    lineage : Where the rows go, from each labelling to the next.

    Examples
    --------
    >>> import clustering as cl
    >>> from clustering import plots
    >>> ax = plots.agreement_heatmap(cl.agreement_matrix({"a": [0, 0, 1, 1], "b": [0, 1, 1, 1]}))
    """
    if not isinstance(matrix, pd.DataFrame) or matrix.empty:
        raise ValueError("matrix must be the DataFrame that agreement_matrix returns.")
    _check_size(*matrix.shape)
    values = matrix.to_numpy(dtype=float)
    scale = Scale(Normalize(min(0, np.nanmin(values)), max(1, np.nanmax(values))), "{:z.2f}".format, "score")
    names = list(map(captions, matrix.axes))
    return _heatmap(values, names, ["", ""], matrix.attrs.get("note", ""), scale, ax)


def _check_size(n_rows: int, n_cols: int) -> None:
    if max(n_rows, n_cols) > MAX_SIDE:
        raise TooLargeError(
            f"A {n_rows:,} × {n_cols:,} heatmap is past the limit of {MAX_SIDE} rows or columns. "
            "Draw a part of it, or use plots.flow_diagram, which gathers the smaller clusters."
        )


def _grid(table: Contingency, values: Array, combine: np.ufunc) -> Array:
    """Lay out a value for each cell, with the noise points' combined, and NaN where there is none."""
    n_rows, n_cols = len(table.first.names), len(table.second.names)
    _check_size(n_rows, n_cols)
    grid = np.zeros(gather_noise(table).shape)
    combine.at(grid, (np.minimum(table.rows, n_rows), np.minimum(table.cols, n_cols)), values)
    return np.where(grid > 0, grid, np.nan)


def _table_heatmap(table: Contingency, values: Array, cells: Array, scale: Scale, ax: Axes | None) -> Axes:
    """Draw a table's grid, with the partners in these cells on the diagonal, best first, and outlined."""
    rows, cols = table.rows[cells], table.cols[cells]
    real = (rows < len(table.first.names)) & (cols < len(table.second.names))
    pairs = sorted(zip(rows[real], cols[real], strict=True), key=lambda pair: (-values[pair], pair))
    orders = [list(dict.fromkeys([*(p[side] for p in pairs), *range(values.shape[side])])) for side in (0, 1)]
    labels = map(captions, (gather_noise(table).row_labels, gather_noise(table).col_labels))
    names = [[whole[i] for i in order] for whole, order in zip(labels, orders, strict=True)]
    ax = _heatmap(values[np.ix_(*orders)], names, side_titles(table), aside_note(table), scale, ax)
    for row, col in pairs:
        corner, width = (orders[1].index(col), orders[0].index(row)), 2 if len(pairs) <= SMALL_SIDE else 1
        outline = Rectangle(corner, 1, 1, fill=False, edgecolor=VERMILION, linewidth=width, clip_on=False)
        ax.add_artist(outline)
    return ax


def _heatmap(
    values: Array, names: list[list[str]], titles: list[str], note: str, scale: Scale, ax: Axes | None
) -> Axes:
    """Size a new figure to its cells, or the cells to the axes that there are. Lengths are in inches."""
    (n_rows, n_cols), side, (rows, cols) = values.shape, max(values.shape), map(shortened, names)
    is_narrow, is_small = width_of(ax) < NARROW, side <= SMALL_SIDE
    rows = [wrapped(name, NARROW_LINE) for name in rows] if is_narrow and is_small else rows
    cell, font = (0.8, 10) if side <= TINY_SIDE else (0.5, 9) if is_small else (min(0.33, 13 / side), 8)
    margins = inches(rows, font) + AXIS_TITLE + COLOUR_BAR * (not is_narrow)
    col_room = inches(cols, font) + 0.1
    if ax is None:
        across, down = max(cell, col_room) if col_room * n_cols < MAX_LEVEL else cell, 0.8 * cell
    else:
        across = max(width_of(ax) - margins, width_of(ax) / 4) / n_cols
        down = (height_of(ax) or n_rows * LINE * (2.2 if is_small else 1)) / n_rows
    is_upright = col_room > across
    height = max(n_rows * down, 1.3) + 0.9 + col_room * is_upright + 2 * LINE * bool(note)
    written = {place: scale.write(value) for place, value in np.ndenumerate(values) if not np.isnan(value)}
    size = min(font, 0.9 * across / inches(["0", *written.values()], 1))
    is_annotated = side <= MAX_ANNOTATED_SIDE and size >= MIN_FONT_SIZE

    ax = canvas.axes_of_size(ax, n_cols * across + margins, height)
    mesh = ax.pcolormesh(values, cmap="Blues", norm=scale.norm, edgecolors="#e8e8e8", linewidth=0.5)
    inks = np.where(scale.norm(values) > DARK_FROM, "white", "black")
    for (row, col), text in written.items() if is_annotated else ():
        ink = inks[row, col]
        ax.text(col + 0.5, row + 0.5, text, color=ink, size=size, ha="center", va="center", in_layout=False)
    row_height = down / max(name.count("\n") + 1 for name in rows)
    row_font, col_font = np.minimum(font, POINTS_PER_INCH * np.array([row_height, across]))
    ax.set_yticks(np.arange(n_rows) + 0.5, rows, fontsize=row_font)
    ax.set_xticks(np.arange(n_cols) + 0.5, cols, fontsize=col_font, rotation=90 * is_upright)
    ylabel, xlabel = shortened(titles)
    ax.set(xlim=(0, n_cols), ylim=(n_rows, 0), ylabel=ylabel, frame_on=False)
    canvas.footnote(ax, note, n_cols * across + AXIS_TITLE, ax.set_xlabel(xlabel))
    ax.tick_params(length=0, grid_alpha=0)
    as_plain_text(ax)
    if not (is_narrow and is_annotated):  # there the numbers say what a colour bar would, and need its room
        where: dict[str, Any] = {"location": "top"} if is_narrow else {"shrink": 1 if is_small else 0.5}
        bar = ax.figure.colorbar(mesh, ax=ax, label=scale.title, format="{x:,.12g}", **where)
        bar.minorticks_off()
        if not isinstance(scale.norm, LogNorm):
            bar.locator = MaxNLocator(5, steps=[1, 2, 5, 10], integer=scale.write is amount)
        as_plain_text(bar.ax)
    return ax
