"""Brings a cell's pins to the grid: each gets a contact and a stub of met1 that ends on a node."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from klayout import db

from keytile.errors import ToolError
from keytile.layout import pdk
from keytile.layout.grid import COLUMN, SITE, TRACK, TRACKS_IN_A_ROW

_SPACE, _HALF_WIRE, _HALF_CONTACT, _MANUFACTURING_GRID = 140, 70, 85, 5
_VIA_PAD = db.Box(-160, -130, 160, 130)
_CONTACT_PADS = {"L1M1_PR": db.Box(-145, -115, 145, 115), "L1M1_PR_R": db.Box(-115, -145, 115, 145)}
_REACH = COLUMN + TRACK

Spot = tuple[int, int]
"""A column and a track, from the cell's lower left corner."""


@dataclass(frozen=True)
class Stub:
    """The way from a pin to its node. A pin that is on met1 already has no via."""

    spot: Spot
    contact: db.Point
    via: str
    metal: db.Region


@dataclass(frozen=True)
class Footprint:
    """A cell as the placer and the router see it."""

    sites: int
    columns: int
    stubs: dict[str, Stub]
    blocked: list[Spot]
    """Nodes of met1 that no wire may use."""


@functools.cache
def footprint(cell: str) -> Footprint:
    """The narrowest footprint in which every pin reaches a node."""
    layout = pdk.read(pdk.view(cell, "gds"))
    local, metal = (db.Region(pdk.shapes(layout, name)).merged() for name in ("li1", "met1"))
    contacts = db.Region(pdk.shapes(layout, "mcon"))
    labels = db.Texts(pdk.labels(layout, "li1")) + db.Texts(pdk.labels(layout, "met1"))
    sites = metal.bbox().right // SITE

    pins = {}
    for name in sorted({label.string for label in labels.each()} - set(pdk.SUPPLIES)):
        marks = labels.with_text(name, False)
        pin = local.interacting(marks)
        own = metal.interacting(contacts.interacting(pin))
        pins[name] = (local.interacting(contacts.interacting(own)) + pin, own)

    for columns in range((sites + 1) // 2, sites // 2 + 3):
        choices = [list(_stubs(*pin, metal, contacts, columns)) for pin in pins.values()]
        for stubs in _combinations(choices):
            blocked = _blocked(stubs, metal, columns)
            if blocked is not None:
                return Footprint(sites, columns, dict(zip(pins, stubs, strict=True)), blocked)
    raise ToolError(f"the pins of {cell} cannot be brought to the routing grid")


def point(spot: Spot) -> db.Point:
    """Where a node is in its cell."""
    return db.Point(COLUMN * spot[0] + SITE // 2, TRACK * spot[1])


def boxes(region: db.Region) -> list[db.Box]:
    """A shape as rectangles."""
    return [part.bbox() for part in region.decompose_trapezoids_to_region().each()]


def _spots(columns: int) -> Iterator[Spot]:
    return itertools.product(range(columns), range(1, TRACKS_IN_A_ROW))


def _stubs(
    local: db.Region, own: db.Region, metal: db.Region, contacts: db.Region, columns: int
) -> Iterator[Stub]:
    """The legal stubs of one pin, shortest first."""
    others = metal - own
    room = local.sized(1 - _HALF_CONTACT) - contacts.sized(190 + _HALF_CONTACT)
    starts = [(box, True) for box in boxes(room)]
    starts += [(box, False) for box in boxes(own.sized(1 - _HALF_WIRE))]
    ways = set()
    for spot, (box, on_local) in itertools.product(_spots(columns), starts):
        end = point(spot)
        for x in (end.x, end.x - SITE, end.x + SITE):
            start = db.Point(_nearest(x, box.left, box.right), _nearest(end.y, box.bottom, box.top))
            length = abs(end.x - start.x) + abs(end.y - start.y)
            if length <= _REACH and box.contains(start):
                ways.add((length, spot, start.x, start.y, on_local))

    for _, spot, x, y, on_local in sorted(ways)[:40]:
        start, end = db.Point(x, y), point(spot)
        pads = _CONTACT_PADS if on_local else {"": _wire(db.Point(), db.Point())}
        for via, bend in itertools.product(pads, (db.Point(x, end.y), db.Point(end.x, y))):
            parts = [pads[via].moved(x, y), _wire(start, bend), _wire(bend, end), _pad(spot)]
            stub = _without_notches(db.Region([db.Polygon(box) for box in parts]) + own)
            inside = stub.bbox().left >= _HALF_WIRE
            inside &= stub.bbox().right <= COLUMN * columns - _HALF_WIRE
            if inside and _is_sound(stub) and _apart(stub, others):
                yield Stub(spot, start, via, stub)
                break


def _combinations(
    choices: Sequence[Sequence[Stub]], chosen: tuple[Stub, ...] = ()
) -> Iterator[tuple[Stub, ...]]:
    """A stub for each pin, no two too close. A column to itself gives a pin an easy way up."""
    if len(chosen) == len(choices):
        yield chosen
        return
    taken = {stub.spot[0] for stub in chosen}
    for stub in sorted(choices[len(chosen)], key=lambda stub: stub.spot[0] in taken):
        if all(_apart(stub.metal, other.metal) for other in chosen):
            yield from _combinations(choices, (*chosen, stub))


def _blocked(stubs: Sequence[Stub], metal: db.Region, columns: int) -> list[Spot] | None:
    """The nodes to block so that no wire comes too close; None if a pin's node would be one."""
    pins = {stub.spot: stub.metal for stub in stubs}
    everything = sum(pins.values(), metal).merged()
    free = {s for s in _spots(columns) if s not in pins and _apart(_pad(s), everything)}
    outside = {(columns, track) for track in range(1, TRACKS_IN_A_ROW)}
    for here in _spots(columns):
        for there in ((here[0] + 1, here[1]), (here[0], here[1] + 1)):
            ends = {here, there}
            if not ends <= free | outside | set(pins) or ends <= set(pins):
                continue
            wire = db.Region(_wire(point(here), point(there)))
            own = sum((pins[end] for end in ends & set(pins)), db.Region())
            joined = sum((db.Region(_pad(end)) for end in ends), own + wire)
            if not (_apart(wire, everything - own) and _is_sound(joined)):
                if not ends & free:
                    return None
                free.remove(max(ends & free))
    return [spot for spot in _spots(columns) if spot not in free and spot not in pins]


def _nearest(wanted: int, low: int, high: int) -> int:
    """The point of the manufacturing grid from `low` to `high` that is nearest to `wanted`."""
    return min(max(wanted, low + -low % _MANUFACTURING_GRID), high - high % _MANUFACTURING_GRID)


def _wire(start: db.Point, end: db.Point) -> db.Box:
    return db.Box(start, end).enlarged(_HALF_WIRE, _HALF_WIRE)


def _pad(spot: Spot) -> db.Box:
    return _VIA_PAD.moved(point(spot).to_v())


def _without_notches(metal: db.Region) -> db.Region:
    return metal.sized(_SPACE // 2 - 1).sized(1 - _SPACE // 2).merged()


def _is_sound(metal: db.Region) -> bool:
    return not (metal.space_check(_SPACE).count() or metal.width_check(2 * _HALF_WIRE).count())


def _apart(one: db.Region | db.Box, other: db.Region) -> bool:
    grown = (one if isinstance(one, db.Region) else db.Region(one)).sized(_SPACE)
    return not (grown & other).count()
