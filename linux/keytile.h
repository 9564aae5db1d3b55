/* SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0 */
/* What the parts of the Keytile driver share. */
#ifndef KEYTILE_H
#define KEYTILE_H

#include <crypto/aes.h>
#include <crypto/engine.h>
#include <crypto/sha3.h>
#include <linux/bitfield.h>
#include <linux/completion.h>
#include <linux/device.h>
#include <linux/scatterlist.h>

#include "kt_codes.h"
#include "kt_job_regs.h"

/* The operands, as in kt_engine_pkg.sv and kt_aes_pkg.sv. */
enum { KT_IN_KEY, KT_IN_CONTEXT, KT_IN_IV, KT_IN_AAD, KT_IN_DATA, KT_IN_TAG, KT_INPUTS };
enum { KT_OUT_DATA, KT_OUT_TAG, KT_OUT_CONTEXT, KT_OUTPUTS };

#define KT_AES_DECRYPT 1 /* An option. */
#define KT_CONTEXT_BYTES 80
#define KT_KECCAK_CONTEXT_BYTES 216

#define KT_COMMAND(purpose, options)                                                               \
	(FIELD_PREP(KT_JOB_REGS__COMMAND__PURPOSE_bm, purpose) |                                   \
	 FIELD_PREP(KT_JOB_REGS__COMMAND__OPTIONS_bm, options))

/* What the cra_ fields of all our algorithms have in common. */
#define KT_ALG(name, driver, block, context, flags)                                                \
	{                                                                                          \
		.cra_name = name,                                                                  \
		.cra_driver_name = driver "-keytile",                                              \
		.cra_priority = 300,                                                               \
		.cra_flags = CRYPTO_ALG_ASYNC | CRYPTO_ALG_KERN_DRIVER_ONLY | (flags),             \
		.cra_blocksize = block,                                                            \
		.cra_ctxsize = sizeof(context),                                                    \
		.cra_module = THIS_MODULE,                                                         \
	}

struct kt_operand {
	dma_addr_t address;
	u32 bytes;
};

struct kt_job {
	u32 command;
	struct kt_operand in[KT_INPUTS], out[KT_OUTPUTS];
};

/* Coherent memory for small operands, and for data that the DMA cannot take where it lies. */
struct kt_scratch {
	struct {
		__le64 aad_bytes, data_bytes; /* CCM in parts takes these ahead of its nonce. */
		u8 bytes[AES_BLOCK_SIZE];
	} iv;
	u8 aad[64];
	u8 result[SHA3_512_DIGEST_SIZE];
	u8 context[KT_KECCAK_CONTEXT_BYTES];
	u8 bounce[3584];
};

/* An engine. It runs one job at a time, from the thread of its queue or of the hwrng core. */
struct kt_channel {
	struct device *dev;
	void __iomem *regs;
	struct crypto_engine *queue;
	struct completion done;
	kt_error_t outcome;
	struct kt_scratch *scratch;
	dma_addr_t scratch_dma;
};

/* The first `length` bytes of a field of the scratch memory, as an operand. */
#define KT_SCRATCH(channel, field, length)                                                         \
	((struct kt_operand){(channel)->scratch_dma + offsetof(struct kt_scratch, field), length})

/* By kt_engine_t. The driver serves one tile. */
extern struct kt_channel kt_channels[KT_ENGINE_RNG + 1];

/* kt_channel.c */

int kt_channel_run(struct kt_channel *channel, const struct kt_job *job);
void kt_channel_interrupt(struct kt_channel *channel);
void kt_channel_wipe(struct kt_channel *channel);

/* A transform's key, which stays mapped for the DMA. */
struct kt_key {
	u8 *bytes;
	struct kt_operand operand;
};

int kt_key_set(struct kt_key *key, struct kt_channel *channel, const u8 *bytes,
	       unsigned int length);
void kt_key_clear(struct kt_key *key, struct kt_channel *channel);

/* kt_message.c: a message that takes one job or several, with its context in scratch between. */

struct kt_message {
	struct kt_channel *channel;
	struct kt_job job;	    /* The command and the key, and what only the first job has. */
	struct kt_operand first_iv; /* If set, the IV of a first job that is not the last. */
	struct kt_operand tag, result; /* The last job checks the one or writes the other. */
	unsigned int result_output;
	unsigned int block_bytes, context_bytes;
	bool resumes;
};

/* Part of a request's data. */
struct kt_range {
	struct scatterlist *src, *dst; /* Without `dst` there is no output. */
	unsigned int offset, bytes;
};

/* Runs one job with `data` as that input. Unless it is the last, it saves the context. */
int kt_message_step(struct kt_message *message, unsigned int input, struct kt_operand data,
		    struct kt_operand output, bool last);

/* Runs a range as that input, in as many jobs as its layout needs. */
int kt_message_feed(struct kt_message *message, unsigned int input, struct kt_range range,
		    bool last);

/* Each of these is undone when the device goes. */

int kt_skcipher_register(struct device *dev);
int kt_aead_register(struct device *dev);
int kt_ahash_register(struct device *dev);
int kt_hwrng_register(struct device *dev);

#endif
