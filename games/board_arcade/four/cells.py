"""The board's cells as bits, so that any set of cells is one integer.

Columns count from the left and rows from the bottom, both from 0. Shifting a cell left by one
gives the cell above it.
"""

from collections.abc import Iterator

COLUMNS, ROWS = 7, 6
CENTRE = COLUMNS // 2

# Each column has a spare bit on top, which keeps a carry out of the next column.
_STRIDE = ROWS + 1


def cell_at(column: int, row: int) -> int:
    return 1 << (column * _STRIDE + row)


def column_and_row(cell: int) -> tuple[int, int]:
    return divmod(cell.bit_length() - 1, _STRIDE)


def each(cells: int) -> Iterator[int]:
    """The cells one by one, from the left and then from the bottom."""
    while cells:
        yield cells & -cells
        cells &= cells - 1


IN_COLUMN = tuple(sum(cell_at(column, row) for row in range(ROWS)) for column in range(COLUMNS))
IN_ROW = tuple(sum(cell_at(column, row) for column in range(COLUMNS)) for row in range(ROWS))
BOARD = sum(IN_COLUMN)

LINES = tuple(
    sum(cell_at(column + right * n, row + up * n) for n in range(4))
    for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    for column in range(COLUMNS - 3 * right)
    for row in range(ROWS)
    if 0 <= row + 3 * up < ROWS
)
"""Every four cells that win."""

LINES_THROUGH = {cell: tuple(line for line in LINES if line & cell) for cell in each(BOARD)}


def landings(filled: int) -> int:
    """The lowest free cell of every column that has one."""
    return (filled + IN_ROW[0]) & BOARD


def lines_won(discs: int, cell: int) -> list[int]:
    """The lines that a disc in `cell` completes, together with `discs`."""
    return [line for line in LINES_THROUGH[cell] if line & ~discs | cell == cell]


def threats(discs: int, filled: int, lines: tuple[int, ...] = LINES) -> int:
    """The free cells that would complete one of `lines`, whether or not a disc can land there."""
    cells = 0
    for line in lines:
        if (line & discs).bit_count() == 3:
            cells |= line
    return cells & ~filled


def direction(line: int) -> str:
    """Whether the cells lie in a "row", a "column" or a "diagonal"."""
    columns, rows = map(set, zip(*map(column_and_row, each(line)), strict=True))
    return "row" if len(rows) == 1 else "column" if len(columns) == 1 else "diagonal"
