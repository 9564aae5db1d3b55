// Every driver of the tile. They are freestanding C11, use no heap, and take the tile's address.
#pragma once

#include "kt_aes.h"
#include "kt_entropy.h"
#include "kt_hash.h"
#include "kt_key.h"
#include "kt_lattice.h"
#include "kt_management.h"
#include "kt_pubkey.h"
#include "kt_random.h"
#include "kt_schemes.h"
#include "kt_tile.h"
#include "kt_vault.h"
