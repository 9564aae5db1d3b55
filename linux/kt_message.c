// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/*
 * Scatterlists. An operand is one run of memory, so a message takes a job for each long segment,
 * which the DMA reaches where it lies. Short segments go through the bounce buffer together.
 */
#include <crypto/scatterwalk.h>
#include <linux/dma-mapping.h>
#include <linux/sizes.h>

#include "keytile.h"

#define LEAST_MAPPED 256 /* Over any block and TAIL together, so every job makes progress. */
#define MOST_MAPPED SZ_64K
#define TAIL AES_BLOCK_SIZE /* XTS needs this much in the last job. */

struct kt_segment {
	struct page *page;
	unsigned int offset, bytes;
};

int kt_message_step(struct kt_message *message, unsigned int input, struct kt_operand data,
		    struct kt_operand output, bool last)
{
	struct kt_operand context = KT_SCRATCH(message->channel, context, message->context_bytes);
	struct kt_job job = message->job;

	job.in[input] = data;
	job.out[KT_OUT_DATA] = output;
	if (message->resumes)
		job.in[KT_IN_CONTEXT] = context;
	else if (!last && message->first_iv.bytes)
		job.in[KT_IN_IV] = message->first_iv;
	if (last) {
		job.in[KT_IN_TAG] = message->tag;
		if (message->result.bytes)
			job.out[message->result_output] = message->result;
	} else {
		job.out[KT_OUT_CONTEXT] = context;
	}

	message->resumes = true;
	message->job.in[KT_IN_IV].bytes = 0;
	message->job.in[KT_IN_AAD].bytes = 0;
	return kt_channel_run(message->channel, &job);
}

/* The whole cache lines that start at `offset` and lie together, up to `most` bytes. */
static struct kt_segment kt_segment_at(struct scatterlist *sg, unsigned int offset,
				       unsigned int most)
{
	unsigned int line = dma_get_cache_alignment(), start;

	for (; offset >= sg->length; sg = sg_next(sg))
		offset -= sg->length;
	start = sg->offset + offset;
	return (struct kt_segment){
		.page = nth_page(sg_page(sg), start >> PAGE_SHIFT),
		.offset = offset_in_page(start),
		.bytes = start % line ? 0 : round_down(min(sg->length - offset, most), line),
	};
}

static int kt_step_mapped(struct kt_message *message, unsigned int input, struct kt_segment from,
			  struct kt_segment to, unsigned int bytes, bool last)
{
	bool in_place = from.page == to.page && from.offset == to.offset;
	enum dma_data_direction direction = in_place ? DMA_BIDIRECTIONAL : DMA_TO_DEVICE;
	struct device *dev = message->channel->dev;
	struct kt_operand in = {.bytes = bytes}, out = {.bytes = bytes};
	int err = -ENOMEM;

	in.address = dma_map_page(dev, from.page, from.offset, bytes, direction);
	if (dma_mapping_error(dev, in.address))
		return err;
	if (in_place || !to.page) {
		err = kt_message_step(message, input, in, in_place ? in : (struct kt_operand){},
				      last);
	} else {
		out.address = dma_map_page(dev, to.page, to.offset, bytes, DMA_FROM_DEVICE);
		if (!dma_mapping_error(dev, out.address)) {
			err = kt_message_step(message, input, in, out, last);
			dma_unmap_page(dev, out.address, bytes, DMA_FROM_DEVICE);
		}
	}
	dma_unmap_page(dev, in.address, bytes, direction);
	return err;
}

static int kt_step_bounced(struct kt_message *message, unsigned int input,
			   const struct kt_range *range, unsigned int bytes, bool last)
{
	struct kt_operand in = KT_SCRATCH(message->channel, bounce, bytes);
	u8 *bounce = message->channel->scratch->bounce;
	int err;

	scatterwalk_map_and_copy(bounce, range->src, range->offset, bytes, 0);
	err = kt_message_step(message, input, in, range->dst ? in : (struct kt_operand){}, last);
	if (!err && range->dst)
		scatterwalk_map_and_copy(bounce, range->dst, range->offset, bytes, 1);
	memzero_explicit(bounce, bytes);
	return err;
}

int kt_message_feed(struct kt_message *message, unsigned int input, struct kt_range range,
		    bool last)
{
	int err;

	if (!range.bytes && !last)
		return 0;
	do {
		struct kt_segment from = {}, to = {};
		unsigned int bytes = 0;
		bool mapped, ends;

		if (range.bytes >= LEAST_MAPPED) {
			from = kt_segment_at(range.src, range.offset,
					     umin(range.bytes, MOST_MAPPED));
			if (range.dst)
				to = kt_segment_at(range.dst, range.offset, from.bytes);
			bytes = range.dst ? to.bytes : from.bytes;
		}
		mapped = bytes >= LEAST_MAPPED;
		if (!mapped)
			bytes = umin(range.bytes, sizeof_field(struct kt_scratch, bounce));
		if (bytes < range.bytes)
			bytes = rounddown(umin(bytes, range.bytes - TAIL), message->block_bytes);

		ends = last && bytes == range.bytes;
		err = mapped ? kt_step_mapped(message, input, from, to, bytes, ends)
			     : kt_step_bounced(message, input, &range, bytes, ends);
		range.offset += bytes;
		range.bytes -= bytes;
	} while (range.bytes && !err);
	return err;
}
