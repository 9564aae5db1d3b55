// SPDX-License-Identifier: GPL-2.0-only OR Apache-2.0
// Does what IPsec does and the self-tests do not: queues several requests at once from a softirq.
// They are also longer than any of the self-tests'.
#include <crypto/aead.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/random.h>
#include <linux/scatterlist.h>

enum { kPackets = 8, kAadBytes = 20, kTagBytes = 16 };

static struct packet {
  struct aead_request *request;
  struct crypto_wait wait;
  struct scatterlist list;
  u8 *data, iv[12];
  int status;
} ours[kPackets], theirs[kPackets];

static DECLARE_COMPLETION(queued);

static void queue_all(struct tasklet_struct *unused) {
  WARN_ON(!in_serving_softirq());
  for (int i = 0; i < kPackets; i++) ours[i].status = crypto_aead_encrypt(ours[i].request);
  complete(&queued);
}

static void prepare(struct packet *packet, struct crypto_aead *tfm, u8 *data, size_t bytes) {
  packet->data = data;
  packet->request = aead_request_alloc(tfm, GFP_KERNEL | __GFP_NOFAIL);
  crypto_init_wait(&packet->wait);
  sg_init_one(&packet->list, data, bytes);
  aead_request_set_callback(packet->request, 0, crypto_req_done, &packet->wait);
  aead_request_set_ad(packet->request, kAadBytes);
  aead_request_set_crypt(packet->request, &packet->list, &packet->list,
                         bytes - kAadBytes - kTagBytes, packet->iv);
}

static int __init compare(void) {
  static DECLARE_TASKLET(tasklet, queue_all);
  static const u8 key[32] = {1};
  struct crypto_aead *tile = crypto_alloc_aead("gcm-aes-keytile", 0, 0);
  struct crypto_aead *generic = crypto_alloc_aead("gcm_base(ctr(aes-generic),ghash-generic)", 0, 0);
  int agreeing = 0;

  if (IS_ERR(tile) || IS_ERR(generic)) return -ENOENT;
  if (crypto_aead_setkey(tile, key, sizeof key) || crypto_aead_setkey(generic, key, sizeof key))
    return -EINVAL;
  for (int i = 0; i < kPackets; i++) {
    const size_t bytes = 1500 + 20011 * i;
    u8 *data = kmalloc(bytes, GFP_KERNEL);
    if (!data) return -ENOMEM;
    get_random_bytes(data, bytes);
    prepare(&ours[i], tile, data, bytes);
    prepare(&theirs[i], generic, kmemdup(data, bytes, GFP_KERNEL), bytes);
  }
  tasklet_schedule(&tasklet);
  wait_for_completion(&queued);

  for (int i = 0; i < kPackets; i++) {
    const bool failed = crypto_wait_req(ours[i].status, &ours[i].wait) ||
                        crypto_wait_req(crypto_aead_encrypt(theirs[i].request), &theirs[i].wait);
    agreeing += !failed && !memcmp(ours[i].data, theirs[i].data, ours[i].list.length);
  }
  pr_info("kt_softirq: %d of %d agree\n", agreeing, kPackets);
  crypto_free_aead(tile);
  crypto_free_aead(generic);
  return 0;
}
module_init(compare);

MODULE_DESCRIPTION("Requests to the Keytile driver from a softirq");
MODULE_LICENSE("GPL");
