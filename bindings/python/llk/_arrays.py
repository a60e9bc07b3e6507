"""Turns nested lists and arrays into packed integers, for the extension to read."""
import sys
from array import array
from collections.abc import Iterable, Mapping, Set
from operator import index
from typing import Any, Protocol, SupportsIndex


class Array(Protocol):
    """A numpy array, or anything that can become one."""

    def __array__(self) -> Any: ...


Rows = Iterable[Iterable[SupportsIndex]] | Array | memoryview

# The bytes in row-major order; one integer's size; whether it has a sign; whether its bytes are
# in the other order than this machine's; and the rows and columns. extension/numbers.c reads it.
Packed = tuple[bytes, int, bool, bool, int, int]

INTEGER_CODES = frozenset("bBhHiIlLqQnN")  # of the struct module


def refuse_mask(value: Any) -> None:
    """The memory of a masked array still holds the numbers that its mask hides."""
    masks = sys.modules.get("numpy.ma")
    if masks is not None and isinstance(value, masks.MaskedArray) and masks.is_masked(value):
        raise TypeError("a masked item has no value: give it one with .filled(), as in "
                        "cells.filled(0) for empty cells or cells.filled(llk.WALL) for walls")


def view_of(value: Any, what: str, codes: frozenset[str] = INTEGER_CODES) -> memoryview | None:
    """The value as an array of integers, or None if it has to be read item by item."""
    refuse_mask(value)
    try:
        view = memoryview(value)
    except TypeError:
        if not hasattr(value, "__array__"):
            return None
        value = value.__array__()
        refuse_mask(value)
        view = memoryview(value)
    code = view.format.lstrip("@=<>!^")
    if code == "O":
        return None
    if code not in codes and (code, view.nbytes) != ("d", 0):  # numpy.array([]) has floats
        held = getattr(value, "dtype", f"items of format {view.format!r}")
        raise TypeError(f"{what} must be integers, but the array holds {held}")
    return view


def pack_view(view: memoryview, rows: int, cols: int) -> Packed:
    other_order = ">!" if sys.byteorder == "little" else "<"
    signed, swapped = view.format[-1].islower(), view.format[0] in other_order
    return view.tobytes(), view.itemsize, signed, swapped, rows, cols


def as_list(value: Any, what: str, items: str) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, (str, Set, Mapping)) or not isinstance(value, Iterable):
        raise TypeError(f"{what} must be a list of {items}, not {type(value).__name__}")
    refuse_mask(value)
    return list(value)


def read_cell(cell: Any, row: int, col: int) -> int:
    """The slow way, which takes numpy's booleans too, and names a bad cell."""
    refuse_mask(cell)
    try:
        return array("q", [bool(cell) if getattr(cell, "dtype", 0) == "bool" else index(cell)])[0]
    except (TypeError, ValueError):
        raise TypeError(f"cell ({row}, {col}) is {cell!r}, not an integer") from None
    except OverflowError:
        raise OverflowError(f"cell ({row}, {col}) does not fit in 32 bits") from None


def pack_cells(value: Any, max_side: int) -> Packed:
    def check_size(rows: int, cols: int) -> None:
        if not (1 <= rows <= max_side and 1 <= cols <= max_side):
            raise ValueError(f"each side must be 1 to {max_side}, not {rows}x{cols}")

    view = view_of(value, "cells", INTEGER_CODES | {"?"})
    if view is not None:
        if view.shape is None or view.ndim != 2:
            raise ValueError(f"a board has 2 dimensions, but the array has the shape {view.shape}")
        check_size(*view.shape)
        return pack_view(view, *view.shape)

    rows = as_list(value.__array__() if hasattr(value, "__array__") else value, "a board", "rows")
    numbers, cols = array("q"), 0
    for row, line in enumerate(rows or [[]]):
        cells = line if isinstance(line, list) else as_list(line, f"row {row}", "integers")
        if row == 0:
            cols = len(cells)
            check_size(len(rows), cols)
        if len(cells) != cols:
            raise ValueError(f"ragged rows: row {row} has {len(cells)} cells, but row 0 has {cols}")
        try:
            numbers.fromlist(cells)
        except (TypeError, OverflowError, DeprecationWarning):
            numbers.fromlist([read_cell(cell, row, col) for col, cell in enumerate(cells)])
    return numbers.tobytes(), numbers.itemsize, True, False, len(rows), cols


def pack_pairs(value: Any) -> Packed | None:
    """Four integers a row, or None if the pairs are not in an array."""
    view = view_of(value, "positions")
    if view is None:
        return None
    count = view.nbytes // view.itemsize
    if count % 4 or view.shape not in ((count // 4, 2, 2), (count // 4, 4), (count,)):
        raise ValueError("an array of pairs has the shape (n, 2, 2), (n, 4) or (4 * n,), "
                         f"not {view.shape}")
    return pack_view(view, count // 4, 4)


def answers_like(pairs: Any, answers: bytearray) -> Any:
    """The answers in the kind of container that the pairs came in."""
    numpy = sys.modules.get("numpy")
    if numpy is not None and hasattr(pairs, "__array__"):
        return numpy.frombuffer(answers, dtype=bool)
    view = memoryview(answers).cast("?")
    return view if isinstance(pairs, (array, memoryview)) else view.tolist()
