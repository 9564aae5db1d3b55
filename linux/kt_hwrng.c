// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* Random bytes from the DRBG, which takes fresh entropy before every read. */
#include <linux/hw_random.h>

#include "keytile.h"

#define CHANNEL (&kt_channels[KT_ENGINE_RNG])
#define RESEED 1      /* An option. */
#define SEED_BYTES 32 /* No more entropy than this comes out of one seed. */

static int kt_hwrng_read(struct hwrng *rng, void *data, size_t most, bool wait)
{
	unsigned int bytes = umin(most, SEED_BYTES);
	struct kt_job job = {
		.command = KT_COMMAND(KT_PURPOSE_RANDOM, RESEED),
		.out[KT_OUT_DATA] = KT_SCRATCH(CHANNEL, result, bytes),
	};
	int err;

	if (!wait)
		return 0; /* The rings run only for a job, so nothing is ever ready. */
	err = kt_channel_run(CHANNEL, &job);
	if (!err)
		memcpy(data, CHANNEL->scratch->result, bytes);
	kt_channel_wipe(CHANNEL);
	return err ?: bytes;
}

int kt_hwrng_register(struct device *dev)
{
	struct hwrng *rng = devm_kzalloc(dev, sizeof(*rng), GFP_KERNEL);

	if (!rng)
		return -ENOMEM;
	rng->name = KBUILD_MODNAME;
	rng->read = kt_hwrng_read;
	/* The least that can be claimed, since zero means full credit: no real ring is assessed. */
	rng->quality = 1;
	return devm_hwrng_register(dev, rng);
}
