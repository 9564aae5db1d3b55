// Collects the key from its beats. An XTS key is two keys: the data's, then the tweak's.
module kt_aes_key_buffer
  import kt_engine_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input logic         write_i,
    input logic   [1:0] index_i,
    input block_t       data_i,
    input logic         short_i,  // Each key is one beat.

    input  logic         second_i,  // Selects the tweak key.
    output logic [255:0] key_o,
    output logic         equal_o
);
  block_t [3:0] beats_q;
  logic [1:0] position;

  assign position = short_i ? index_i << 1 : index_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) beats_q <= '0;
    else if (write_i) begin
      for (int i = 0; i < 4; i++) if (position == 2'(i)) beats_q[i] <= data_i;
    end
  end

  assign key_o = second_i ? beats_q[3:2] : beats_q[1:0];
  assign equal_o = beats_q[3:2] == beats_q[1:0];
endmodule
