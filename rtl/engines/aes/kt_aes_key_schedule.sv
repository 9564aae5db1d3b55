// KeyExpansion (FIPS 197, 5.2) at one round key per cycle, for all three key sizes.
module kt_aes_key_schedule
  import kt_aes_cipher_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input logic              start_i,  // Takes key_i; wins over clear_i.
    input logic      [255:0] key_i,
    input key_size_e         size_i,   // Steady from the cycle after start_i.

    output logic         valid_o,     // From the cycle after start_i, once for each round key.
    output logic   [3:0] index_o,
    output state_t       round_key_o
);
  // The last Nk words of the expansion. Each cycle the oldest four leave and four new ones enter.
  logic [7:0][31:0] window_q, window_d;
  logic [7:0] rcon_q;

  // Of four new words, at most one passes through the S-box. The pattern repeats after one cycle
  // for a 128-bit key, after two for a 256-bit key and after three for a 192-bit key.
  logic [1:0] phase_q;
  logic last_phase, substitute_first, substitute_third, use_rcon;

  assign last_phase = phase_q == (size_i == Key128 ? 2'd0 : size_i == Key256 ? 2'd1 : 2'd2);
  assign substitute_first = phase_q == 0 || size_i == Key256;
  assign substitute_third = phase_q == 1 && size_i == Key192;
  assign use_rcon = phase_q == 0 || substitute_third;

  // Each new word is the one before it plus the one Nk before it. The S-box's output is late, so
  // those sums are made without it, and it is added last to every word that it reaches.
  always_comb begin
    logic [31:0] newest, rcon, substituted;
    state_t fresh;

    newest = size_i == Key128 ? window_q[3] : size_i == Key192 ? window_q[5] : window_q[7];
    rcon = use_rcon ? 32'(rcon_q) : '0;
    fresh[0] = window_q[0] ^ (substitute_first ? rcon : newest);
    fresh[1] = window_q[1] ^ fresh[0];
    fresh[2] = window_q[2] ^ (substitute_third ? rcon : fresh[1]);
    fresh[3] = window_q[3] ^ fresh[2];

    substituted = substitute_third ? window_q[0] ^ window_q[1] ^ window_q[5] : newest;
    substituted = sub_word(substituted, 1'b0);
    if (use_rcon) substituted = rotate(substituted, 1);
    fresh[1:0] ^= substitute_first ? {2{substituted}} : '0;
    fresh[3:2] ^= substitute_first || substitute_third ? {2{substituted}} : '0;

    window_d = {fresh, window_q[7:4]};
    if (size_i == Key192) window_d[5:2] = fresh;
    if (size_i == Key128) window_d[3:0] = fresh;
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      window_q <= key_i;
      rcon_q <= 8'h01;
      phase_q <= '0;
      index_o <= '0;
    end else if (clear_i) begin
      window_q <= '0;
    end else if (valid_o) begin
      window_q <= window_d;
      if (use_rcon) rcon_q <= kt_aes_field_pkg::xtimes(rcon_q);
      phase_q <= last_phase ? '0 : phase_q + 1'b1;
      index_o <= index_o + 1'b1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= start_i || (valid_o && !clear_i && index_o != rounds(size_i));
  end

  assign round_key_o = window_q[3:0];
endmodule
