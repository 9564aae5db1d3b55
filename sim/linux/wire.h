/* SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0 */
// What the guest's board says to the simulator. The guest connects twice to the simulator's socket.
//
// The first connection brings the descriptor of the guest's RAM, with one byte, and then requests.
// A read gets its 32 bits in reply. On the second, a byte says that the interrupt is high, and no
// other follows until the guest has sent KT_WIRE_HANDLED.
#pragma once

enum kt_wire_action { KT_WIRE_READ, KT_WIRE_WRITE, KT_WIRE_HANDLED };

struct kt_wire_request {
  uint32_t action, address, data;
};
