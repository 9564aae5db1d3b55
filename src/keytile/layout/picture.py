"""A picture of a GDS."""

from pathlib import Path

from klayout import lay

from keytile.layout import pdk

_PIXELS, _OVERSAMPLING = 2000, 3
_COLOURS = {
    "diff": 0x2F9E44,
    "poly": 0xC92A2A,
    "met1": 0x4263EB,
    "met2": 0xCC5DE8,
    "met3": 0x22B8CF,
    "met4": 0xF59F00,
}
"""From the bottom up."""


def draw(gds: Path, png: Path) -> None:
    """The whole die: its transistors, and the four metals over them."""
    view = lay.LayoutView()
    for name, value in (("background-color", "#101218"), ("grid-visible", "false")):
        view.set_config(name, value)
    view.load_layout(str(gds), False)
    view.clear_layers()
    for layer, colour in _COLOURS.items():
        style = lay.LayerProperties()
        style.source = "{}/{}@1".format(*pdk.LAYERS[layer])
        style.fill_color = style.frame_color = colour
        style.dither_pattern, style.width = 0, 0  # Solid, with no outline.
        view.insert_layer(view.end_layers(), style)
    view.max_hier()
    die = view.active_cellview().cell.dbbox()
    height = round(_PIXELS * die.height() / die.width())
    view.save_image_with_options(str(png), _PIXELS, height, 0, _OVERSAMPLING, 0, die, False)
