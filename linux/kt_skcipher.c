// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* AES in ECB, CBC, CTR and XTS. */
#include <crypto/internal/skcipher.h>
#include <crypto/scatterwalk.h>
#include <crypto/xts.h>
#include <linux/module.h>
#include <linux/sizes.h>

#include "keytile.h"

#define CHANNEL (&kt_channels[KT_ENGINE_AES])
#define MOST_XTS_BYTES SZ_16M

struct kt_skcipher_alg {
	struct skcipher_engine_alg alg;
	kt_purpose_t mode;
};

struct kt_skcipher {
	struct kt_key key;
	kt_purpose_t mode;
	/* For the XTS that only Linux allows: equal keys, AES-192, or a unit over 16 MiB. */
	struct crypto_skcipher *fallback;
	bool needs_fallback;
};

struct kt_skcipher_request {
	bool decrypt;
	struct skcipher_request fallback; /* Last, since its own context follows. */
};

static void kt_copy_last_block(u8 *block, struct scatterlist *sg, unsigned int bytes)
{
	scatterwalk_map_and_copy(block, sg, bytes - AES_BLOCK_SIZE, AES_BLOCK_SIZE, 0);
}

static int kt_skcipher_run(struct crypto_engine *queue, void *base)
{
	struct skcipher_request *req = container_of(base, struct skcipher_request, base);
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	struct kt_skcipher_request *request = skcipher_request_ctx(req);
	struct kt_skcipher *cipher = crypto_skcipher_ctx(tfm);
	unsigned int iv_bytes = crypto_skcipher_ivsize(tfm);
	struct kt_message message = {
		.channel = CHANNEL,
		.job.command = KT_COMMAND(cipher->mode, request->decrypt ? KT_AES_DECRYPT : 0),
		.job.in[KT_IN_KEY] = cipher->key.operand,
		.job.in[KT_IN_IV] = KT_SCRATCH(CHANNEL, iv.bytes, iv_bytes),
		.block_bytes = AES_BLOCK_SIZE,
		.context_bytes = KT_CONTEXT_BYTES,
	};
	int err;

	/* The request's IV becomes that of the data which would follow. */
	memcpy(CHANNEL->scratch->iv.bytes, req->iv, iv_bytes);
	if (cipher->mode == KT_PURPOSE_AES_CBC && request->decrypt)
		kt_copy_last_block(req->iv, req->src, req->cryptlen);
	err = kt_message_feed(&message, KT_IN_DATA,
			      (struct kt_range){req->src, req->dst, 0, req->cryptlen}, true);
	if (cipher->mode == KT_PURPOSE_AES_CBC && !request->decrypt)
		kt_copy_last_block(req->iv, req->dst, req->cryptlen);
	if (cipher->mode == KT_PURPOSE_AES_CTR)
		for (unsigned int i = DIV_ROUND_UP(req->cryptlen, AES_BLOCK_SIZE); i; i--)
			crypto_inc(req->iv, AES_BLOCK_SIZE);

	kt_channel_wipe(CHANNEL);
	local_bh_disable();
	crypto_finalize_skcipher_request(queue, req, err);
	local_bh_enable();
	return 0;
}

static int kt_fall_back(struct kt_skcipher *cipher, struct skcipher_request *req, bool decrypt)
{
	struct kt_skcipher_request *request = skcipher_request_ctx(req);
	struct skcipher_request *sub = &request->fallback;

	skcipher_request_set_tfm(sub, cipher->fallback);
	skcipher_request_set_callback(sub, req->base.flags, req->base.complete, req->base.data);
	skcipher_request_set_crypt(sub, req->src, req->dst, req->cryptlen, req->iv);
	return decrypt ? crypto_skcipher_decrypt(sub) : crypto_skcipher_encrypt(sub);
}

static int kt_skcipher_queue(struct skcipher_request *req, bool decrypt)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	struct kt_skcipher_request *request = skcipher_request_ctx(req);
	struct kt_skcipher *cipher = crypto_skcipher_ctx(tfm);

	if (cipher->mode == KT_PURPOSE_AES_XTS) {
		if (req->cryptlen < AES_BLOCK_SIZE)
			return -EINVAL;
		if (cipher->needs_fallback || req->cryptlen > MOST_XTS_BYTES)
			return kt_fall_back(cipher, req, decrypt);
	} else if (req->cryptlen % crypto_skcipher_blocksize(tfm)) {
		return -EINVAL;
	}
	if (!req->cryptlen)
		return 0;
	request->decrypt = decrypt;
	return crypto_transfer_skcipher_request_to_engine(CHANNEL->queue, req);
}

static int kt_skcipher_encrypt(struct skcipher_request *req)
{
	return kt_skcipher_queue(req, false);
}

static int kt_skcipher_decrypt(struct skcipher_request *req)
{
	return kt_skcipher_queue(req, true);
}

static int kt_skcipher_setkey(struct crypto_skcipher *tfm, const u8 *key, unsigned int bytes)
{
	struct kt_skcipher *cipher = crypto_skcipher_ctx(tfm);
	int err;

	if (cipher->mode == KT_PURPOSE_AES_XTS) {
		err = xts_verify_key(tfm, key, bytes)
			      ?: crypto_skcipher_setkey(cipher->fallback, key, bytes);
		cipher->needs_fallback = bytes == 2 * AES_KEYSIZE_192 ||
					 !crypto_memneq(key, key + bytes / 2, bytes / 2);
	} else {
		err = aes_check_keylen(bytes);
	}
	return err ?: kt_key_set(&cipher->key, CHANNEL, key, bytes);
}

static int kt_skcipher_init(struct crypto_skcipher *tfm)
{
	struct skcipher_alg *alg = crypto_skcipher_alg(tfm);
	struct kt_skcipher *cipher = crypto_skcipher_ctx(tfm);
	unsigned int request_bytes = sizeof(struct kt_skcipher_request);

	cipher->mode = container_of(alg, struct kt_skcipher_alg, alg.base)->mode;
	if (cipher->mode == KT_PURPOSE_AES_XTS) {
		/* A synchronous one, since the xts template would otherwise pick our own ECB. */
		cipher->fallback = crypto_alloc_skcipher(
			alg->base.cra_name, 0, CRYPTO_ALG_NEED_FALLBACK | CRYPTO_ALG_ASYNC);
		if (IS_ERR(cipher->fallback))
			return PTR_ERR(cipher->fallback);
		request_bytes += crypto_skcipher_reqsize(cipher->fallback);
	}
	crypto_skcipher_set_reqsize(tfm, request_bytes);
	return 0;
}

static void kt_skcipher_exit(struct crypto_skcipher *tfm)
{
	struct kt_skcipher *cipher = crypto_skcipher_ctx(tfm);

	kt_key_clear(&cipher->key, CHANNEL);
	crypto_free_skcipher(cipher->fallback);
}

#define KT_SKCIPHER(name, purpose, block, iv, keys, flags)                                         \
	{                                                                                          \
		.alg.base.base =                                                                   \
			KT_ALG(name "(aes)", name "-aes", block, struct kt_skcipher, flags),       \
		.alg.base.min_keysize = (keys) * AES_MIN_KEY_SIZE,                                 \
		.alg.base.max_keysize = (keys) * AES_MAX_KEY_SIZE,                                 \
		.alg.base.ivsize = iv,                                                             \
		.alg.base.chunksize = AES_BLOCK_SIZE,                                              \
		.alg.base.init = kt_skcipher_init,                                                 \
		.alg.base.exit = kt_skcipher_exit,                                                 \
		.alg.base.setkey = kt_skcipher_setkey,                                             \
		.alg.base.encrypt = kt_skcipher_encrypt,                                           \
		.alg.base.decrypt = kt_skcipher_decrypt,                                           \
		.alg.op.do_one_request = kt_skcipher_run,                                          \
		.mode = purpose,                                                                   \
	}

static struct kt_skcipher_alg kt_skciphers[] = {
	KT_SKCIPHER("ecb", KT_PURPOSE_AES_ECB, AES_BLOCK_SIZE, 0, 1, 0),
	KT_SKCIPHER("cbc", KT_PURPOSE_AES_CBC, AES_BLOCK_SIZE, AES_BLOCK_SIZE, 1, 0),
	KT_SKCIPHER("ctr", KT_PURPOSE_AES_CTR, 1, AES_BLOCK_SIZE, 1, 0),
	KT_SKCIPHER("xts", KT_PURPOSE_AES_XTS, AES_BLOCK_SIZE, AES_BLOCK_SIZE, 2,
		    CRYPTO_ALG_NEED_FALLBACK),
};

static void kt_skcipher_unregister(void *alg)
{
	crypto_engine_unregister_skcipher(alg);
}

int kt_skcipher_register(struct device *dev)
{
	int err = 0;

	for (int i = 0; i < ARRAY_SIZE(kt_skciphers) && !err; i++) {
		struct skcipher_engine_alg *alg = &kt_skciphers[i].alg;

		err = crypto_engine_register_skcipher(alg)
			      ?: devm_add_action_or_reset(dev, kt_skcipher_unregister, alg);
	}
	return err;
}
