// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* One job on one engine, and the keys that jobs read. */
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/slab.h>

#include "keytile.h"

#define JOB(channel, name) ((channel)->regs + offsetof(kt_job_regs_t, name))

/* The longest job takes milliseconds in silicon. This leaves room for a simulated tile. */
#define TIMEOUT (10 * HZ)

void kt_channel_interrupt(struct kt_channel *channel)
{
	/* Reading the outcome lowers the interrupt. */
	channel->outcome = FIELD_GET(KT_JOB_REGS__STATUS__ERROR_bm, readl(JOB(channel, status)));
	complete(&channel->done);
}

static void kt_write_operands(void __iomem *regs, const struct kt_operand *operand, int count)
{
	for (; count--; operand++, regs += sizeof(kt_operand_regs_t)) {
		if (!operand->bytes)
			continue; /* The last job has left the size at zero. */
		writel(operand->address, regs + offsetof(kt_operand_regs_t, address));
		writel(operand->bytes, regs + offsetof(kt_operand_regs_t, size));
	}
}

int kt_channel_run(struct kt_channel *channel, const struct kt_job *job)
{
	static const char *const texts[] = KT_ERROR_DESCRIPTIONS;

	reinit_completion(&channel->done);
	kt_write_operands(JOB(channel, in), job->in, KT_INPUTS);
	kt_write_operands(JOB(channel, out), job->out, KT_OUTPUTS);
	writel(job->command, JOB(channel, command));

	if (!wait_for_completion_timeout(&channel->done, TIMEOUT)) {
		/* The job's buffers are not free before its DMA has drained. */
		writel(KT_JOB_REGS__CONTROL__ABORT_bm, JOB(channel, control));
		if (!wait_for_completion_timeout(&channel->done, TIMEOUT))
			dev_crit(channel->dev, "an aborted job has not ended\n");
		return -ETIMEDOUT;
	}

	switch (channel->outcome) {
	case KT_ERROR_NONE:
		return 0;
	case KT_ERROR_TAG:
		return -EBADMSG;
	case KT_ERROR_LIMIT:
		return -EOVERFLOW;
	default:
		dev_err_ratelimited(channel->dev, "%s\n",
				    channel->outcome < ARRAY_SIZE(texts) ? texts[channel->outcome]
									 : "an unknown error");
		return -EIO;
	}
}

/* Whoever uses the bounce buffer wipes as much of it as they used. */
void kt_channel_wipe(struct kt_channel *channel)
{
	memzero_explicit(channel->scratch, offsetof(struct kt_scratch, bounce));
}

void kt_key_clear(struct kt_key *key, struct kt_channel *channel)
{
	if (key->operand.bytes)
		dma_unmap_single(channel->dev, key->operand.address, key->operand.bytes,
				 DMA_TO_DEVICE);
	kfree_sensitive(key->bytes);
	*key = (struct kt_key){};
}

int kt_key_set(struct kt_key *key, struct kt_channel *channel, const u8 *bytes, unsigned int length)
{
	kt_key_clear(key, channel);
	if (!length)
		return 0;
	/* A whole cache line, so that no other mapping shares it. */
	key->bytes = kmalloc(max_t(size_t, length, L1_CACHE_BYTES), GFP_KERNEL);
	if (!key->bytes)
		return -ENOMEM;
	memcpy(key->bytes, bytes, length);
	key->operand.address = dma_map_single(channel->dev, key->bytes, length, DMA_TO_DEVICE);
	if (dma_mapping_error(channel->dev, key->operand.address)) {
		kt_key_clear(key, channel);
		return -ENOMEM;
	}
	key->operand.bytes = length;
	return 0;
}
