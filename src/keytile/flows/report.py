"""The report that says where a design's area and time go."""

from collections import Counter

from keytile.flows.mapping import Effort, Instance
from keytile.flows.netlist import Netlist
from keytile.flows.sky130 import GATE_EQUIVALENT
from keytile.flows.timing import CriticalPath


def area_table(netlist: Netlist, efforts: dict[Instance, Effort]) -> str:
    """Each module's own area, without that of the modules inside it, largest first."""
    area: Counter[str] = Counter()
    flip_flops: Counter[str] = Counter()
    for gate in netlist.gates:
        area[gate.instance.module] += round(1000 * gate.cell.area / GATE_EQUIVALENT)
        flip_flops[gate.instance.module] += "Q" in gate.pins

    lines = [f"{'kGE':>8} {'flip-flops':>11} {'uses':>5}  {'mapped':<9} module"]
    for module, thousandths in area.most_common():
        used = [effort for instance, effort in efforts.items() if instance.module == module]
        lines.append(
            f"{thousandths / 1e6:8.2f} {flip_flops[module]:11} {len(used):5}"
            f"  {max(used).name.lower():<9} {module}"
        )
    return "\n".join(lines)


def path_table(path: CriticalPath) -> str:
    """The points of the path that have a name in the RTL, with the cells that lead to each."""
    lines = [f"{'ns':>8}  signal, and the cells on the way to it"]
    cells: list[str] = []
    for step in path.steps:
        if step.gate:
            cells.append(step.gate.cell.name.rpartition("__")[2])
        if step.name or step is path.steps[-1]:
            lines.append(f"{step.arrival:8.2f}  {step.name or 'a register'}  {' '.join(cells)}")
            cells = []
    return "\n".join(line.rstrip() for line in lines)
