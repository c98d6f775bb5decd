"""What a reader can move. Every control has finitely many positions, so each can be drawn ahead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mltlib.text import number

Kind = Literal["slider", "steps", "menu", "switch"]


@dataclass(frozen=True)
class Dial:
    """One input on the screen: its label, the name of each position, and where it starts."""

    kind: Kind
    label: str
    names: Sequence[str]
    values: Sequence[Any]
    start: int


def _dial(kind: Kind, label: str, options: Iterable[Any], start: Any) -> Dial:
    if isinstance(options, Mapping):
        shown, values = list(options), list(options.values())
    else:
        shown = values = list(options)
    if not shown:
        raise ValueError(f"the control {label!r} needs at least one value")
    if len(shown) == 1:
        kind = "menu"  # A slider needs two ends.
    if start is not None and start not in shown:
        raise ValueError(f"start={start!r} is not among the values of the control {label!r}")
    return Dial(kind, label, _names(shown), values, 0 if start is None else shown.index(start))


def _names(positions: Sequence[Any]) -> list[str]:
    """Each position in words, with as many digits as it takes to tell them apart."""
    for digits in range(3, 18):
        names = [at if isinstance(at, str) else number(at, digits) for at in positions]
        if len(set(names)) >= len(set(positions)):
            break
    return names


class Control:
    """One argument of an explorer's `draw`, set by one or more dials."""

    dials: Sequence[Dial]

    def argument(self, values: tuple[Any, ...]) -> Any:
        """What `draw` receives when the dials stand at `values`."""
        return values if len(self.dials) > 1 else values[0]

    def sizes(self, others: Mapping[str, Any]) -> list[int]:
        """How many positions each dial offers, given the other controls' arguments."""
        return [len(dial.values) for dial in self.dials]


class Slider(Control):
    """Slide along `values`. Given a dict, it shows the keys, and `start` is a key."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.dials = [_dial("slider", label, values, start)]


class Steps(Control):
    """A slider through the steps of an algorithm, with *Back* and *Next* buttons.

    Where the other controls decide how long the algorithm runs, `last` takes their arguments by
    name and gives its last step. The slider then ends there.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        start: Any = None,
        last: Callable[..., Any] | None = None,
    ) -> None:
        self.dials, self._last = [_dial("steps", label, values, start)], last

    def sizes(self, others: Mapping[str, Any]) -> list[int]:
        if self._last is None:
            return super().sizes(others)
        return [self.dials[0].values.index(self._last(**others)) + 1]


class Choice(Control):
    """Pick one of `values` from a menu. Given a dict, it shows the keys, and `start` is a key."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.dials = [_dial("menu", label, values, start)]


class Switches(Control):
    """A tick box for each label, with those in `on` ticked. `draw` gets a tuple of booleans."""

    def __init__(self, labels: Iterable[str], on: Sequence[str] = ()) -> None:
        self.dials = [
            Dial("switch", label, ["off", "on"], [False, True], int(label in on))
            for label in labels
        ]

    def argument(self, values: tuple[Any, ...]) -> Any:
        return values


class DraggedPoint(Control):
    """A point dragged over the lattice `xs` × `ys` on the first axes. `draw` gets (x, y).

    The arrow keys move it too, and so do two sliders.
    """

    def __init__(
        self, label: str, xs: Iterable[Any], ys: Iterable[Any], start: tuple[Any, Any]
    ) -> None:
        self.dials = [
            _dial("slider", f"{label}, across", xs, start[0]),
            _dial("slider", f"{label}, up", ys, start[1]),
        ]
