// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
// The board of the User-Mode Linux guest: the tile's registers and its interrupt line, carried to
// the simulator over wire.h. The driver knows nothing of it.
#include <linux/irq.h>
#include <linux/irqdomain.h>
#include <linux/logic_iomem.h>
#include <linux/module.h>
#include <linux/of_address.h>

#include <irq_kern.h>
#include <mem.h>
#include <os.h>

#include "wire.h"

static char *socket;
module_param(socket, charp, 0);

static int bus, line;
static struct irq_domain *domain;
static struct resource region;

static u32 transact(enum kt_wire_action action, u32 address, u32 data) {
  const struct kt_wire_request request = {action, address, data};
  unsigned long flags;
  int moved;

  local_irq_save(flags);
  do moved = os_write_file(bus, &request, sizeof request);
  while (moved == -EINTR);
  if (moved > 0 && action == KT_WIRE_READ) {
    do moved = os_read_file(bus, &data, sizeof data);
    while (moved == -EINTR);
  }
  if (moved <= 0) panic("the simulator has gone");
  local_irq_restore(flags);
  return data;
}

static unsigned long bus_read(void *unused, unsigned offset, int size) {
  WARN_ON(size != 4);
  return transact(KT_WIRE_READ, offset, 0);
}

static void bus_write(void *unused, unsigned offset, int size, unsigned long value) {
  WARN_ON(size != 4);
  transact(KT_WIRE_WRITE, offset, value);
}

static long map_bus(unsigned long offset, size_t size, const struct logic_iomem_ops **ops,
                    void **priv) {
  static const struct logic_iomem_ops accesses = {.read = bus_read, .write = bus_write};
  *ops = &accesses;
  return offset;
}

static irqreturn_t line_is_high(int irq, void *unused) {
  char byte;
  if (os_read_file(line, &byte, 1) != 1) return IRQ_NONE;
  generic_handle_domain_irq(domain, 0);
  transact(KT_WIRE_HANDLED, 0, 0);
  return IRQ_HANDLED;
}

static int map_line(struct irq_domain *unused, unsigned irq, irq_hw_number_t number) {
  irq_set_chip_and_handler(irq, &dummy_irq_chip, handle_simple_irq);
  return 0;
}

static int __init board_init(void) {
  static const struct logic_iomem_region_ops region_ops = {.map = map_bus};
  static const struct irq_domain_ops domain_ops = {.map = map_line,
                                                   .xlate = irq_domain_xlate_twocell};
  unsigned long long offset;
  const int ram = phys_mapping(0, &offset);

  bus = os_connect_socket(socket);
  line = os_connect_socket(socket);
  if (bus < 0 || line < 0 || os_sendmsg_fds(bus, "", 1, &ram, 1) != 1) return -ENOTCONN;

  domain =
      irq_domain_add_linear(of_find_node_by_path("/interrupt-controller"), 1, &domain_ops, NULL);
  if (!domain || of_address_to_resource(of_find_node_by_path("tile"), 0, &region)) return -ENODEV;
  if (um_request_irq(UM_IRQ_ALLOC, line, IRQ_READ, line_is_high, 0, "board", &line) < 0)
    return -EIO;
  return logic_iomem_add_region(&region, &region_ops);
}
module_init(board_init);

MODULE_DESCRIPTION("A simulated board with a Keytile");
MODULE_LICENSE("GPL");
