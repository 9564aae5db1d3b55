// The chip's key, from a noisy PUF and public helper data.
//
// Each bit of the key has 96 pairs of cells. Its helper data marks the pairs that read as the bit
// and then its complement. Those are as likely for a one as for a zero, however the cells lean, so
// the marks tell nothing of the key. Together the marked cells are a repetition code, of about 48.
#pragma once

#include "kt_root.h"

typedef struct {
  uint32_t words[KT_CHIP_KEY_BITS / 32];
} chip_key_t;

// Burns the helper data for a key. False if some bit has too few pairs.
bool puf_enrol(const chip_key_t *key);

// The key, by each bit's majority.
void puf_recover(chip_key_t *key);
