"""The die: its rows, its power straps, the places for ports, and the cells that fill the gaps."""

from collections.abc import Iterator
from dataclasses import dataclass

from keytile.layout import pdk
from keytile.layout.access import Spot, footprint
from keytile.layout.circuit import Instance
from keytile.layout.grid import MET1, MET2, MET3, MET4, SITE, TRACKS_IN_A_ROW, Node

TAP = "tapvpwrvgnd_1"
FILLERS = {8: "fill_8", 4: "fill_4", 2: "fill_2", 1: "fill_1"}

_MARGIN_COLUMNS, _MARGIN_TRACKS = 6, 8
_STRAP_PITCH = 56  # Columns from a strap to the next, which is on the other net.
_TAP_PITCH = 56  # Sites at most from a tap to the next; a row's end is at most half as far.


@dataclass(frozen=True)
class Slot:
    """Where a cell's lower left corner is. Every second row is upside down."""

    site: int
    row: int

    @property
    def flipped(self) -> bool:
        """Whether the power rail is below."""
        return self.row % 2 == 1

    @property
    def origin(self) -> tuple[int, int]:
        """In nanometres."""
        corner = Node(MET1, _MARGIN_COLUMNS, _MARGIN_TRACKS + TRACKS_IN_A_ROW * self.row)
        return corner.x - SITE // 2 + SITE * self.site, corner.y

    def node(self, spot: Spot) -> Node:
        """Where a spot of the cell's footprint is."""
        track = TRACKS_IN_A_ROW * self.row + (
            TRACKS_IN_A_ROW - spot[1] if self.flipped else spot[1]
        )
        return Node(MET1, _MARGIN_COLUMNS + self.site // 2 + spot[0], _MARGIN_TRACKS + track)


@dataclass(frozen=True)
class Floorplan:
    """A core of so many columns and rows, in a margin that only wires use."""

    columns: int
    rows: int

    @property
    def corner(self) -> Node:
        """The grid's last node."""
        last = Slot(self.sites, 0).node((-1, TRACKS_IN_A_ROW * self.rows))
        return Node(MET4, last.column + _MARGIN_COLUMNS, last.track + _MARGIN_TRACKS)

    @property
    def size(self) -> tuple[int, int]:
        """The die's width and height in nanometres."""
        first = Node(MET1, 0, 0)
        return self.corner.x + first.x, self.corner.y + first.y

    @property
    def sites(self) -> int:
        """In a row."""
        return 2 * self.columns

    def rails(self, net: str) -> list[Node]:
        """The left end of each of a supply's rails on met1."""
        boundaries = range(net == pdk.POWER, self.rows + 1, 2)
        return [Slot(0, 0).node((0, TRACKS_IN_A_ROW * boundary)) for boundary in boundaries]

    def straps(self, net: str) -> range:
        """The first of the two columns that each of a supply's straps takes on met4."""
        pitch = min(_STRAP_PITCH, self.columns // 2)
        first = pitch // 2 + pitch * (net == pdk.POWER)
        return range(_MARGIN_COLUMNS + first, _MARGIN_COLUMNS + self.columns - 1, 2 * pitch)

    def power_blockages(self) -> Iterator[tuple[Node, Node]]:
        """The corners of each block of nodes that the supplies take."""
        for net in (pdk.POWER, pdk.GROUND):
            for rail in self.rails(net):
                left, right = rail.column - 1, rail.column + self.columns
                yield Node(MET1, left, rail.track), Node(MET1, right, rail.track)
                for column in self.straps(net):
                    yield Node(MET2, column, rail.track), Node(MET2, column, rail.track)
                    yield Node(MET3, column, rail.track), Node(MET3, column + 1, rail.track)
            for column in self.straps(net):
                yield Node(MET4, column, 0), Node(MET4, column + 1, self.corner.track)

    def port_places(self) -> list[Node]:
        """Every second node around the edge: met2 above and below, met3 at the sides."""
        _, right, top = self.corner
        places = [
            Node(MET2, column, edge) for column in range(2, right - 1, 2) for edge in (0, top)
        ]
        return places + [Node(MET3, edge, t) for t in range(3, top - 1, 2) for edge in (0, right)]

    def fill(self, slots: dict[Instance, Slot]) -> dict[Instance, Slot]:
        """Taps for the wells, and fillers in every other free site."""
        free = [set(range(self.sites)) for _ in range(self.rows)]
        for instance, slot in slots.items():
            free[slot.row] -= set(range(slot.site, slot.site + footprint(instance.cell).sites))

        added = {}
        for row, sites in enumerate(free):
            cells, last = {}, -_TAP_PITCH // 2
            while last < self.sites - _TAP_PITCH // 2:
                beyond = {site for site in sites if site > last}
                last = max((s for s in beyond if s <= last + _TAP_PITCH), default=min(beyond))
                cells[last] = TAP
                sites.remove(last)
            for site in sorted(sites):
                if site in sites:
                    width = next(w for w in FILLERS if sites.issuperset(range(site, site + w)))
                    cells[site] = FILLERS[width]
                    sites -= set(range(site, site + width))
            for site, cell in cells.items():
                name = f"{cell.rpartition('_')[0]}_{row}_{site}"
                added[Instance(name, cell, {})] = Slot(site, row)
        return added
