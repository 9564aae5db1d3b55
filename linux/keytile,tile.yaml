# SPDX-License-Identifier: (GPL-2.0-only OR BSD-2-Clause)
%YAML 1.2
---
$id: http://devicetree.org/schemas/crypto/keytile,tile.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Keytile crypto tile

maintainers: []

description:
  AES, hash and random number engines behind one AXI4-Lite port, with a DMA
  of their own that has 32 address bits. A register says which engines a tile
  was built with.

properties:
  compatible:
    const: keytile,tile

  reg:
    maxItems: 1

  interrupts:
    description: irq_o, which is a level and active high.
    maxItems: 1

  clocks:
    description: clk_i, if software must turn it on.
    maxItems: 1

  dma-coherent: true

required:
  - compatible
  - reg
  - interrupts

additionalProperties: false

examples:
  - |
    #include <dt-bindings/interrupt-controller/irq.h>

    crypto@60000000 {
        compatible = "keytile,tile";
        reg = <0x60000000 0x10000>;
        interrupts = <7 IRQ_TYPE_LEVEL_HIGH>;
    };
