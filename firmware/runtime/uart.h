// The registers of the UART that carries the standard streams.
#pragma once

#include "kt_soc.h"
#include "kt_uart_regs.h"

#define UART(name) KT_REG(kt_uart_regs_t, KT_UART_BASE, name)
