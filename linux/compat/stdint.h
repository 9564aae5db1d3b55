/* SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0 */
/* The generated headers ask for this one. */
#include <linux/types.h>
