// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* AES-GCM and AES-CCM. A request's lists hold the AAD, the text and then the tag. */
#include <crypto/gcm.h>
#include <crypto/internal/aead.h>
#include <crypto/scatterwalk.h>
#include <linux/module.h>

#include "keytile.h"

#define CHANNEL (&kt_channels[KT_ENGINE_AES])
#define CCM_TAG_OPTION(bytes) ((bytes) << 4)

struct kt_aead_request {
	bool decrypt;
};

static bool kt_is_ccm(struct crypto_aead *tfm)
{
	return crypto_aead_ivsize(tfm) != GCM_AES_IV_SIZE;
}

/* Linux gives CCM's IV as RFC 3610's block A0: L - 1, the nonce, and L bytes of counter. */
static void kt_start_ccm(struct kt_message *message, struct aead_request *req, unsigned int bytes)
{
	unsigned int nonce_bytes = 14 - req->iv[0];
	struct kt_scratch *scratch = CHANNEL->scratch;

	scratch->iv.aad_bytes = cpu_to_le64(req->assoclen);
	scratch->iv.data_bytes = cpu_to_le64(bytes);
	memcpy(scratch->iv.bytes, req->iv + 1, nonce_bytes);
	message->job.in[KT_IN_IV] = KT_SCRATCH(CHANNEL, iv.bytes, nonce_bytes);
	message->first_iv = KT_SCRATCH(CHANNEL, iv, 2 * sizeof(__le64) + nonce_bytes);
}

static int kt_aead_crypt(struct aead_request *req, bool decrypt)
{
	struct crypto_aead *tfm = crypto_aead_reqtfm(req);
	struct kt_key *key = crypto_aead_ctx(tfm);
	struct kt_scratch *scratch = CHANNEL->scratch;
	unsigned int tag_bytes = crypto_aead_authsize(tfm);
	unsigned int bytes = req->cryptlen - (decrypt ? tag_bytes : 0);
	unsigned int options = decrypt ? KT_AES_DECRYPT : 0;
	struct kt_range aad = {req->src, NULL, 0, req->assoclen};
	struct kt_range text = {req->src, req->dst, req->assoclen, bytes};
	struct kt_message message = {
		.channel = CHANNEL,
		.job.in[KT_IN_KEY] = key->operand,
		.tag = KT_SCRATCH(CHANNEL, result, decrypt ? tag_bytes : 0),
		.result = KT_SCRATCH(CHANNEL, result, decrypt ? 0 : tag_bytes),
		.result_output = KT_OUT_TAG,
		.block_bytes = AES_BLOCK_SIZE,
		.context_bytes = KT_CONTEXT_BYTES,
	};
	int err = 0;

	if (kt_is_ccm(tfm)) {
		message.job.command =
			KT_COMMAND(KT_PURPOSE_AES_CCM, options | CCM_TAG_OPTION(tag_bytes));
		kt_start_ccm(&message, req, bytes);
	} else {
		message.job.command = KT_COMMAND(KT_PURPOSE_AES_GCM, options);
		message.job.in[KT_IN_IV] = KT_SCRATCH(CHANNEL, iv.bytes, GCM_AES_IV_SIZE);
		memcpy(scratch->iv.bytes, req->iv, GCM_AES_IV_SIZE);
	}
	if (decrypt)
		scatterwalk_map_and_copy(scratch->result, req->src, aad.bytes + bytes, tag_bytes,
					 0);

	if (aad.bytes <= sizeof(scratch->aad)) { /* A packet's header needs no job of its own. */
		scatterwalk_map_and_copy(scratch->aad, req->src, 0, aad.bytes, 0);
		message.job.in[KT_IN_AAD] = KT_SCRATCH(CHANNEL, aad, aad.bytes);
	} else {
		err = kt_message_feed(&message, KT_IN_AAD, aad, false);
	}
	if (!err)
		err = kt_message_feed(&message, KT_IN_DATA, text, true);

	if (!err && !decrypt)
		scatterwalk_map_and_copy(scratch->result, req->dst, aad.bytes + bytes, tag_bytes,
					 1);
	if (err && decrypt && bytes) /* Leave no unverified plaintext. */
		sg_zero_buffer(req->dst, sg_nents_for_len(req->dst, aad.bytes + bytes), bytes,
			       aad.bytes);
	return err;
}

static int kt_aead_run(struct crypto_engine *queue, void *base)
{
	struct aead_request *req = container_of(base, struct aead_request, base);
	struct kt_aead_request *request = aead_request_ctx(req);
	int err = kt_aead_crypt(req, request->decrypt);

	kt_channel_wipe(CHANNEL);
	local_bh_disable();
	crypto_finalize_aead_request(queue, req, err);
	local_bh_enable();
	return 0;
}

static int kt_aead_queue(struct aead_request *req, bool decrypt)
{
	struct kt_aead_request *request = aead_request_ctx(req);

	if (kt_is_ccm(crypto_aead_reqtfm(req)) && (req->iv[0] < 1 || req->iv[0] > 7))
		return -EINVAL;
	request->decrypt = decrypt;
	return crypto_transfer_aead_request_to_engine(CHANNEL->queue, req);
}

static int kt_aead_encrypt(struct aead_request *req)
{
	return kt_aead_queue(req, false);
}

static int kt_aead_decrypt(struct aead_request *req)
{
	return kt_aead_queue(req, true);
}

static int kt_aead_setkey(struct crypto_aead *tfm, const u8 *key, unsigned int bytes)
{
	return aes_check_keylen(bytes) ?: kt_key_set(crypto_aead_ctx(tfm), CHANNEL, key, bytes);
}

static int kt_aead_setauthsize(struct crypto_aead *tfm, unsigned int bytes)
{
	if (kt_is_ccm(tfm))
		return bytes < 4 || bytes % 2 ? -EINVAL : 0;
	return crypto_gcm_check_authsize(bytes);
}

static int kt_aead_init(struct crypto_aead *tfm)
{
	crypto_aead_set_reqsize(tfm, sizeof(struct kt_aead_request));
	return 0;
}

static void kt_aead_exit(struct crypto_aead *tfm)
{
	kt_key_clear(crypto_aead_ctx(tfm), CHANNEL);
}

#define KT_AEAD(name, iv)                                                                          \
	{                                                                                          \
		.base.base = KT_ALG(name "(aes)", name "-aes", 1, struct kt_key, 0),               \
		.base.ivsize = iv,                                                                 \
		.base.maxauthsize = AES_BLOCK_SIZE,                                                \
		.base.chunksize = AES_BLOCK_SIZE,                                                  \
		.base.init = kt_aead_init,                                                         \
		.base.exit = kt_aead_exit,                                                         \
		.base.setkey = kt_aead_setkey,                                                     \
		.base.setauthsize = kt_aead_setauthsize,                                           \
		.base.encrypt = kt_aead_encrypt,                                                   \
		.base.decrypt = kt_aead_decrypt,                                                   \
		.op.do_one_request = kt_aead_run,                                                  \
	}

static struct aead_engine_alg kt_aeads[] = {
	KT_AEAD("gcm", GCM_AES_IV_SIZE),
	KT_AEAD("ccm", AES_BLOCK_SIZE),
};

static void kt_aead_unregister(void *unused)
{
	crypto_engine_unregister_aeads(kt_aeads, ARRAY_SIZE(kt_aeads));
}

int kt_aead_register(struct device *dev)
{
	return crypto_engine_register_aeads(kt_aeads, ARRAY_SIZE(kt_aeads))
		       ?: devm_add_action_or_reset(dev, kt_aead_unregister, NULL);
}
