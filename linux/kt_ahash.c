// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* SHA-2 and SHA-3, plain and in HMAC. */
#include <crypto/internal/hash.h>
#include <crypto/scatterwalk.h>
#include <crypto/sha2.h>
#include <linux/module.h>

#include "keytile.h"

#define CHANNEL (&kt_channels[KT_ENGINE_HASH])

struct kt_ahash_alg {
	struct ahash_engine_alg alg;
	kt_purpose_t purpose;
	kt_hash_t function;
};

/* All of a message between requests, so it is also what export and import copy. */
struct kt_ahash_state {
	u8 context[KT_KECCAK_CONTEXT_BYTES];
	u8 held[SHA3_224_BLOCK_SIZE]; /* The engine suspends only between blocks. */
	u8 held_bytes;
	u8 has_context;
};

struct kt_ahash_request {
	struct kt_ahash_state state;
	unsigned int bytes;
	bool last;
};

static unsigned int kt_block_bytes(struct ahash_request *req)
{
	return crypto_ahash_blocksize(crypto_ahash_reqtfm(req));
}

/* Moves the start of `range` to the end of what is held. */
static void kt_hold(struct kt_ahash_state *state, struct kt_range *range, unsigned int bytes)
{
	scatterwalk_map_and_copy(state->held + state->held_bytes, range->src, range->offset, bytes,
				 0);
	state->held_bytes += bytes;
	range->offset += bytes;
	range->bytes -= bytes;
}

static int kt_run_held(struct kt_message *message, struct kt_ahash_state *state, bool last)
{
	struct kt_operand held = KT_SCRATCH(CHANNEL, bounce, state->held_bytes);
	int err;

	memcpy(CHANNEL->scratch->bounce, state->held, held.bytes);
	err = kt_message_step(message, KT_IN_DATA, held, (struct kt_operand){}, last);
	memzero_explicit(CHANNEL->scratch->bounce, held.bytes);
	state->held_bytes = 0;
	return err;
}

static int kt_absorb(struct kt_message *message, struct kt_ahash_state *state,
		     struct kt_range range, bool last)
{
	unsigned int rest;
	int err;

	if (state->held_bytes) {
		kt_hold(state, &range, min(range.bytes, message->block_bytes - state->held_bytes));
		err = kt_run_held(message, state, last && !range.bytes);
		if (err || !range.bytes)
			return err;
	}
	rest = last ? 0 : range.bytes % message->block_bytes;
	range.bytes -= rest;
	err = kt_message_feed(message, KT_IN_DATA, range, last);
	kt_hold(state, &(struct kt_range){range.src, NULL, range.offset + range.bytes, rest}, rest);
	return err;
}

static int kt_ahash_run(struct crypto_engine *queue, void *base)
{
	struct ahash_request *req = ahash_request_cast(base);
	struct crypto_ahash *tfm = crypto_ahash_reqtfm(req);
	struct kt_ahash_alg *alg =
		container_of(crypto_ahash_alg(tfm), struct kt_ahash_alg, alg.base);
	struct kt_ahash_request *request = ahash_request_ctx(req);
	struct kt_ahash_state *state = &request->state;
	struct kt_key *key = crypto_ahash_ctx(tfm);
	struct kt_message message = {
		.channel = CHANNEL,
		.job.command = KT_COMMAND(alg->purpose, alg->function),
		.job.in[KT_IN_KEY] = key->operand,
		.result = KT_SCRATCH(CHANNEL, result, crypto_ahash_digestsize(tfm)),
		.result_output = KT_OUT_DATA,
		.block_bytes = kt_block_bytes(req),
		.context_bytes = alg->function < KT_HASH_SHA3_224 ? KT_CONTEXT_BYTES
								  : KT_KECCAK_CONTEXT_BYTES,
		.resumes = state->has_context,
	};
	int err;

	memcpy(CHANNEL->scratch->context, state->context, message.context_bytes);
	err = kt_absorb(&message, state, (struct kt_range){req->src, NULL, 0, request->bytes},
			request->last);
	memcpy(state->context, CHANNEL->scratch->context, message.context_bytes);
	state->has_context = true;
	if (request->last) {
		if (!err)
			memcpy(req->result, CHANNEL->scratch->result, message.result.bytes);
		memzero_explicit(state, sizeof(*state));
	}

	kt_channel_wipe(CHANNEL);
	local_bh_disable();
	crypto_finalize_hash_request(queue, req, err);
	local_bh_enable();
	return 0;
}

static int kt_ahash_queue(struct ahash_request *req, unsigned int bytes, bool last)
{
	struct kt_ahash_request *request = ahash_request_ctx(req);

	if (!last && bytes < kt_block_bytes(req) - request->state.held_bytes) {
		kt_hold(&request->state, &(struct kt_range){req->src, NULL, 0, bytes}, bytes);
		return 0;
	}
	request->bytes = bytes;
	request->last = last;
	return crypto_transfer_hash_request_to_engine(CHANNEL->queue, req);
}

static int kt_ahash_init(struct ahash_request *req)
{
	memset(ahash_request_ctx(req), 0, sizeof(struct kt_ahash_request));
	return 0;
}

static int kt_ahash_update(struct ahash_request *req)
{
	return kt_ahash_queue(req, req->nbytes, false);
}

static int kt_ahash_final(struct ahash_request *req)
{
	return kt_ahash_queue(req, 0, true);
}

static int kt_ahash_finup(struct ahash_request *req)
{
	return kt_ahash_queue(req, req->nbytes, true);
}

static int kt_ahash_digest(struct ahash_request *req)
{
	return kt_ahash_init(req) ?: kt_ahash_finup(req);
}

static int kt_ahash_export(struct ahash_request *req, void *out)
{
	struct kt_ahash_request *request = ahash_request_ctx(req);

	memcpy(out, &request->state, sizeof(request->state));
	return 0;
}

static int kt_ahash_import(struct ahash_request *req, const void *in)
{
	struct kt_ahash_request *request = ahash_request_ctx(req);
	const struct kt_ahash_state *state = in;

	if (state->held_bytes >= kt_block_bytes(req))
		return -EINVAL;
	request->state = *state;
	return 0;
}

static int kt_ahash_setkey(struct crypto_ahash *tfm, const u8 *key, unsigned int bytes)
{
	return kt_key_set(crypto_ahash_ctx(tfm), CHANNEL, key, bytes);
}

static int kt_ahash_init_tfm(struct crypto_ahash *tfm)
{
	crypto_ahash_set_reqsize(tfm, sizeof(struct kt_ahash_request));
	return 0;
}

static void kt_ahash_exit_tfm(struct crypto_ahash *tfm)
{
	kt_key_clear(crypto_ahash_ctx(tfm), CHANNEL);
}

#define KT_AHASH(name, driver, HASH, use, set)                                                     \
	{                                                                                          \
		.alg.base.halg.base = KT_ALG(name, driver, HASH##_BLOCK_SIZE, struct kt_key, 0),   \
		.alg.base.halg.digestsize = HASH##_DIGEST_SIZE,                                    \
		.alg.base.halg.statesize = sizeof(struct kt_ahash_state),                          \
		.alg.base.init_tfm = kt_ahash_init_tfm,                                            \
		.alg.base.exit_tfm = kt_ahash_exit_tfm,                                            \
		.alg.base.setkey = set,                                                            \
		.alg.base.init = kt_ahash_init,                                                    \
		.alg.base.update = kt_ahash_update,                                                \
		.alg.base.final = kt_ahash_final,                                                  \
		.alg.base.finup = kt_ahash_finup,                                                  \
		.alg.base.digest = kt_ahash_digest,                                                \
		.alg.base.export = kt_ahash_export,                                                \
		.alg.base.import = kt_ahash_import,                                                \
		.alg.op.do_one_request = kt_ahash_run,                                             \
		.purpose = use,                                                                    \
		.function = KT_HASH_##HASH,                                                        \
	}

#define KT_HASH_AND_HMAC(name, HASH)                                                               \
	KT_AHASH(name, name, HASH, KT_PURPOSE_HASH, NULL),                                         \
		KT_AHASH("hmac(" name ")", "hmac-" name, HASH, KT_PURPOSE_HMAC, kt_ahash_setkey)

static struct kt_ahash_alg kt_ahashes[] = {
	KT_HASH_AND_HMAC("sha224", SHA224),	KT_HASH_AND_HMAC("sha256", SHA256),
	KT_HASH_AND_HMAC("sha384", SHA384),	KT_HASH_AND_HMAC("sha512", SHA512),
	KT_HASH_AND_HMAC("sha3-224", SHA3_224), KT_HASH_AND_HMAC("sha3-256", SHA3_256),
	KT_HASH_AND_HMAC("sha3-384", SHA3_384), KT_HASH_AND_HMAC("sha3-512", SHA3_512),
};

static void kt_ahash_unregister(void *alg)
{
	crypto_engine_unregister_ahash(alg);
}

int kt_ahash_register(struct device *dev)
{
	int err = 0;

	for (int i = 0; i < ARRAY_SIZE(kt_ahashes) && !err; i++) {
		struct ahash_engine_alg *alg = &kt_ahashes[i].alg;

		err = crypto_engine_register_ahash(alg)
			      ?: devm_add_action_or_reset(dev, kt_ahash_unregister, alg);
	}
	return err;
}
