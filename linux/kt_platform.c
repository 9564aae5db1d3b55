// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
/* The platform driver: finds the tile, opens it, and registers what its engines can do. */
#include <linux/clk.h>
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#include "keytile.h"
#include "kt_tile_regs.h"

#define TILE(name) (kt_regs + offsetof(kt_tile_regs_t, name))
#define ENGINE_PAGE(engine) (0x200 + 0x100 * (engine))
#define OUR_ENGINES GENMASK(ARRAY_SIZE(kt_channels) - 1, 0)

struct kt_channel kt_channels[KT_ENGINE_RNG + 1];
static void __iomem *kt_regs;
static unsigned long kt_engines;
static atomic_t kt_taken;

static irqreturn_t kt_interrupt(int irq, void *unused)
{
	unsigned long pending = readl(TILE(irq_pending)) & kt_engines;
	unsigned int engine;

	for_each_set_bit (engine, &pending, ARRAY_SIZE(kt_channels))
		kt_channel_interrupt(&kt_channels[engine]);
	return IRQ_RETVAL(pending);
}

/* Firmware that has enabled an engine has chosen the configuration, and may have its own seal. */
static unsigned long kt_open(void)
{
	if (!(readl(TILE(engines)) & KT_TILE_REGS__ENGINES__ENABLED_bm)) {
		writel(KT_TILE_REGS__UNSEAL_VALUE__VALUE_reset, TILE(unseal));
		writel(KT_WINDOW_REGS__LAST__PAGE_bm, TILE(window[0].last));
		writel(KT_WINDOW_REGS__FIRST__READ_bm | KT_WINDOW_REGS__FIRST__WRITE_bm,
		       TILE(window[0].first));
		writel(OUR_ENGINES, TILE(engines));
		writel(KT_TILE_REGS__SEAL__NOW_bm, TILE(seal));
	}
	return readl(TILE(capability)) & readl(TILE(engines)) & OUR_ENGINES;
}

static void kt_release(void *unused)
{
	atomic_set(&kt_taken, 0);
}

static void kt_mask_interrupts(void *unused)
{
	writel(0, TILE(irq_enable));
}

static void kt_stop_queue(void *queue)
{
	crypto_engine_exit(queue);
}

static int kt_add_channel(struct device *dev, kt_engine_t engine)
{
	struct kt_channel *channel = &kt_channels[engine];

	*channel = (struct kt_channel){.dev = dev, .regs = kt_regs + ENGINE_PAGE(engine)};
	init_completion(&channel->done);
	channel->scratch = dmam_alloc_coherent(dev, sizeof(*channel->scratch),
					       &channel->scratch_dma, GFP_KERNEL);
	if (!channel->scratch)
		return -ENOMEM;
	if (engine == KT_ENGINE_RNG)
		return 0;

	channel->queue = crypto_engine_alloc_init_and_set(dev, false, NULL, false, 256);
	if (!channel->queue)
		return -ENOMEM;
	return devm_add_action_or_reset(dev, kt_stop_queue, channel->queue)
		       ?: crypto_engine_start(channel->queue);
}

static int kt_take_interrupt(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	int irq = platform_get_irq(pdev, 0);
	int err;

	if (irq < 0)
		return irq;
	err = devm_request_irq(dev, irq, kt_interrupt, 0, KBUILD_MODNAME, NULL);
	if (err)
		return err;
	writel(kt_engines, TILE(irq_enable));
	return devm_add_action_or_reset(dev, kt_mask_interrupts, NULL);
}

static int kt_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	unsigned int engine;
	int err;

	if (atomic_xchg(&kt_taken, 1))
		return dev_err_probe(dev, -EBUSY, "the driver serves one tile\n");
	err = devm_add_action_or_reset(dev, kt_release, NULL)
		      ?: PTR_ERR_OR_ZERO(devm_clk_get_optional_enabled(dev, NULL))
		      ?: dma_set_mask_and_coherent(dev, DMA_BIT_MASK(32));
	if (err)
		return err;
	kt_regs = devm_platform_ioremap_resource(pdev, 0);
	if (IS_ERR(kt_regs))
		return PTR_ERR(kt_regs);

	kt_engines = kt_open();
	if (!kt_engines)
		return dev_err_probe(dev, -ENODEV, "no AES, hash or RNG engine is enabled\n");
	for_each_set_bit (engine, &kt_engines, ARRAY_SIZE(kt_channels)) {
		err = kt_add_channel(dev, engine);
		if (err)
			return err;
	}

	err = kt_take_interrupt(pdev);
	if (!err && kt_engines & BIT(KT_ENGINE_AES))
		err = kt_skcipher_register(dev) ?: kt_aead_register(dev);
	if (!err && kt_engines & BIT(KT_ENGINE_HASH))
		err = kt_ahash_register(dev);
	if (!err && kt_engines & BIT(KT_ENGINE_RNG))
		err = kt_hwrng_register(dev);
	return err;
}

static const struct of_device_id kt_matches[] = {{.compatible = "keytile,tile"}, {}};
MODULE_DEVICE_TABLE(of, kt_matches);

static struct platform_driver kt_driver = {
	.probe = kt_probe,
	.driver.name = KBUILD_MODNAME,
	.driver.of_match_table = kt_matches,
	.driver.suppress_bind_attrs = true, /* A transform pins the module, but not the device. */
};
module_platform_driver(kt_driver);

MODULE_DESCRIPTION("Keytile crypto tile");
MODULE_LICENSE("GPL");
