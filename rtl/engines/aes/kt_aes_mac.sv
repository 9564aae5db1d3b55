// The authentication datapath. Each block to authenticate waits in a queue of one. GCM's go from
// there into GHASH; CCM's and CMAC's go into the cipher, whose chaining value is their CBC-MAC.
module kt_aes_mac
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_cipher_pkg::reverse_bytes;
  import kt_aes_pkg::*;
#(
    parameter bit Fast = 1'b1
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    input purpose_e       mode_i,
    input logic           decrypt_i,
    input step_e          step_i,
    input logic     [2:0] index_i,
    input logic           fire_i,

    // What a step can queue.
    input logic           queue_i,
    input block_t         data_i,
    input logic     [4:0] bytes_i,
    input logic           ends_message_i,
    input block_t         ccm_block_i,
    input length_t        iv_bytes_i,
    input lengths_t       gcm_lengths_i,

    // Out of the cipher.
    input sink_e  sink_i,
    input logic   authenticate_i,
    input block_t result_i,
    input block_t mask_i,

    output block_t queued_o,
    input  logic   hash_i,       // A cycle of GHASH on queued_o,
    output logic   hash_last_o,  // and whether it is the block's last.
    output block_t hash_o,
    output block_t tag_mask_o
);
  // SP 800-38D, 7.1: the two lengths in bits, big-endian.
  function automatic block_t length_block(lengths_t lengths);
    return reverse_bytes({lengths.aad << 3, lengths.data << 3});
  endfunction

  // SP 800-38B, 6.1 and 6.2: a whole last block takes K1; any other is padded and takes K2.
  function automatic block_t cmac_last_block(block_t data, logic [4:0] bytes, block_t subkey);
    block_t k1 = double_block(reverse_bytes(subkey));
    if (bytes[4]) return data ^ reverse_bytes(k1);
    return (data | 128'h80 << {bytes[3:0], 3'd0}) ^ reverse_bytes(double_block(k1));
  endfunction

  block_t subkey_q;  // The cipher of zero: GCM's H and CMAC's L.
  logic gcm, restoring;

  assign gcm = mode_i == PurposeAesGcm;
  assign restoring = fire_i && step_i == StepRestore;

  function automatic block_t step_block();
    if (mode_i == PurposeAesCcm) return ccm_block_i;
    if (step_i == StepHashIvLength) return length_block('{aad: '0, data: 64'(iv_bytes_i)});
    if (gcm) return step_i == StepClose ? length_block(gcm_lengths_i) : data_i;
    if (step_i == StepClose) return cmac_last_block('0, '0, subkey_q);
    return ends_message_i ? cmac_last_block(data_i, bytes_i, subkey_q) : data_i;
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      queued_o <= '0;
      subkey_q <= '0;
      tag_mask_o <= '0;
    end else if (advance_i) begin
      // The mask is the job's input. GCM authenticates ciphertext and CCM plaintext.
      if (authenticate_i) queued_o <= gcm == decrypt_i ? mask_i : result_i;
      else if (queue_i) queued_o <= step_block();

      if (sink_i == SinkSubkey) subkey_q <= result_i;

      if (sink_i == SinkTagMask) tag_mask_o <= result_i;
      else if (restoring && index_i == SavedTagMask) tag_mask_o <= data_i;
    end
  end

  kt_ghash #(
      .Fast(Fast)
  ) u_ghash (
      .clk_i,
      .clear_i(clear_i || (fire_i && step_i == StepTakeHash)),
      .subkey_i(subkey_q),
      .load_i(restoring && index_i == SavedChain && gcm),
      .initial_i(data_i),
      .valid_i(hash_i),
      .block_i(queued_o),
      .last_o(hash_last_o),
      .hash_o
  );
endmodule
