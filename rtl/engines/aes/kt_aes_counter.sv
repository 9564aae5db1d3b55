// What changes from block to block without the cipher: the counter block of CTR (SP 800-38A, B.1),
// CCM and GCM (SP 800-38D, inc32), or the tweak of XTS (IEEE 1619, 5.2).
module kt_aes_counter
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_cipher_pkg::reverse_bytes;
(
    input logic     clk_i,
    input logic     clear_i,
    input purpose_e mode_i,

    input logic   load_i,     // Takes initial_i; wins over advance_i.
    input block_t initial_i,
    input logic   advance_i,

    output block_t block_o
);
  // The standards count big-endian. Each word finds its own carry, which keeps the path short.
  function automatic block_t increment(block_t block, logic wrap32);
    logic [3:0][31:0] count = reverse_bytes(block);
    logic carry = 1'b1;
    for (int i = 0; i < 4; i++) begin
      logic full = &count[i];
      if (carry) count[i] += 1;
      carry &= full && !wrap32;
    end
    return reverse_bytes(count);
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) block_o <= '0;
    else if (load_i) block_o <= initial_i;
    else if (advance_i) begin
      if (mode_i == PurposeAesXts) block_o <= kt_aes_pkg::double_block(block_o);
      else block_o <= increment(block_o, mode_i == PurposeAesGcm);
    end
  end
endmodule
