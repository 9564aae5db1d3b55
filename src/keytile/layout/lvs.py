"""Extracts every transistor from a GDS, and compares the result with a SPICE netlist."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from klayout import db

from keytile.layout import pdk

_STACK = ("licon", "li1", "mcon", "met1", "via", "met2", "via2", "met3", "via3", "met4")


def matches(gds: Path, spice: Path, report: Path) -> bool:
    """Whether devices, their sizes, nets and ports all agree. KLayout can browse the report."""
    layout = pdk.read(gds)
    _flatten_wiring(layout)
    comparison = db.LayoutVsSchematic(layout.top_cell().begin_shapes_rec(0))
    _extract(layout, comparison)
    extracted, reference = comparison.netlist(), db.Netlist()
    extracted.make_top_level_pins()
    reference.read(str(spice), db.NetlistSpiceReader())
    for netlist in (extracted, reference):
        netlist.purge_nets()  # Such as a tie cell's well, which no device touches.
    comparison.reference = reference
    if resistor := reference.device_class_by_name("res_generic_po"):
        resistor.equal_parameters = db.EqualDeviceParameters.ignore(db.DeviceClassResistor.PARAM_R)

    comparer = db.NetlistComparer()
    missing = {c.name: _pair_ports(comparer, extracted, c) for c in reference.each_circuit()}
    same = comparison.compare(comparer)
    comparison.write(str(report), True)
    return bool(same) and missing.get(layout.top_cell().name.upper()) == []


def _flatten_wiring(layout: db.Layout) -> None:
    """Vias, taps and fillers hold no device, and are far quicker to extract as plain shapes."""
    top, poly = layout.top_cell(), layout.layer(*pdk.LAYERS["poly"])
    wiring = {c for c in top.each_child_cell() if layout.cell(c).bbox(poly).empty()}
    for layer in (layout.layer(*numbers) for numbers in pdk.LAYERS.values()):
        shapes = top.begin_shapes_rec(layer)
        shapes.min_depth = 1
        shapes.unselect_cells([c for c in top.each_child_cell() if c not in wiring])
        top.shapes(layer).insert(db.Region(shapes).flatten())
    layout.delete_cells(list(wiring))


def _pair_ports(
    comparer: db.NetlistComparer, extracted: db.Netlist, reference: db.Circuit
) -> list[str]:
    """Otherwise names would only be hints. Returns the ports that the layout lacks."""
    circuit = next((c for c in extracted.each_circuit() if c.name.upper() == reference.name), None)
    labelled = {net.name.upper(): net for net in circuit.each_net()} if circuit else {}
    ports = [net for net in reference.each_net() if net.pin_count()]
    for port in ports:
        if circuit and port.name in labelled:
            comparer.same_nets(circuit, reference, labelled[port.name], port, True)
    return [port.name for port in ports if port.name not in labelled]


def _extract(layout: db.Layout, netlist: db.LayoutToNetlist) -> None:
    drawn = {n: netlist.make_polygon_layer(layout.layer(*at), n) for n, at in pdk.LAYERS.items()}
    well, poly = drawn["nwell"], drawn["poly"] - drawn["poly_short"]
    substrate = netlist.make_layer("substrate")
    terminals = []
    for model, active, body in _transistors(drawn, substrate):
        ends, gates = active - poly, active & poly
        netlist.extract_devices(
            db.DeviceExtractorMOS4Transistor(model),
            {"SD": ends, "G": gates, "tS": ends, "tD": ends, "tG": poly, "W": body},
        )
        terminals.append(ends)
    ties = drawn["poly"] & drawn["poly_short"]
    netlist.extract_devices(db.DeviceExtractorResistor("res_generic_po", 0), {"R": ties, "C": poly})

    well_taps, substrate_taps = drawn["tap"] & well, drawn["tap"] - well
    below = [poly, well_taps, substrate_taps, *terminals]
    stack = [drawn[name] for name in _STACK]
    for layer in [well, *below, *stack]:
        netlist.connect(layer)
    for lower, upper in [(well, well_taps), *((b, stack[0]) for b in below), *pairwise(stack)]:
        netlist.connect(lower, upper)
    for layer in (substrate, substrate_taps):
        netlist.connect_global(layer, "VNB")
    for name in _STACK[1::2]:
        labels = netlist.make_text_layer(layout.layer(pdk.LAYERS[name][0], pdk.LABEL))
        netlist.connect(drawn[name], labels)
    netlist.extract_netlist()


def _transistors(
    drawn: dict[str, db.Region], substrate: db.Region
) -> Iterator[tuple[str, db.Region, db.Region]]:
    """Each model, with its diffusion and its body."""
    yield "nfet_01v8", drawn["diff"] & drawn["nsdm"], substrate
    yield "pfet_01v8_hvt", drawn["diff"] & drawn["psdm"], drawn["nwell"]
