// The bare block cipher, one round per cycle, with the port names and byte order of secworks' AES
// core: byte 0 of a key or a block is in the highest bits.
module kt_aes_core
  import kt_aes_cipher_pkg::*;
(
    input logic clk,
    input logic reset_n,

    input logic init,  // Takes key and keylen. Wins over next.
    input logic next,  // Takes block and encdec. Ignored until there is a key.
    output logic ready,  // Low from the cycle after either until it is done. Both are then ignored.

    input logic [255:0] key,    // A 128-bit key is in the upper half.
    input logic         keylen, // 0 for 128 bits, 1 for 256.

    input logic [127:0] block,
    input logic         encdec, // 1 encrypts, 0 decrypts.

    output logic [127:0] result,
    output logic         result_valid  // From when ready rises after next, until init or next.
);
  logic keyed_q, long_key_q, expand, start, finish;
  logic unused_ready, unused_ticket;
  state_t ciphered;

  assign expand = ready && init;
  assign start = ready && next && !init && keyed_q;

  kt_aes_cipher #(
      .Fast(1'b0)
  ) u_cipher (
      .clk_i(clk),
      .rst_ni(reset_n),
      .clear_i(!keyed_q),
      .advance_i(1'b1),
      .expand_i(expand),
      .key_i({reverse_bytes(key[127:0]), reverse_bytes(key[255:128])}),
      .size_i(long_key_q ? Key256 : Key128),
      .inverse_i(!encdec),
      .ready_o(unused_ready),
      .valid_i(start),
      .block_i(reverse_bytes(block)),
      .ticket_i(1'b0),
      .valid_o(finish),
      .block_o(ciphered),
      .ticket_o(unused_ticket),
      .idle_o(ready)
  );

  always_ff @(posedge clk or negedge reset_n) begin
    if (!reset_n) begin
      keyed_q <= 1'b0;
      long_key_q <= 1'b0;
      result <= '0;
      result_valid <= 1'b0;
    end else begin
      if (expand) begin
        keyed_q <= 1'b1;
        long_key_q <= keylen;
      end
      if (finish) result <= reverse_bytes(ciphered);
      if (expand || start || finish) result_valid <= finish;
    end
  end
endmodule
