// One round of SHA-256 or SHA-512, as a module so that synthesis can spend area on it alone.
module kt_sha2_round
  import kt_sha2_pkg::*;
(
    input  logic   wide_i,
    input  state_t state_i,
    input  word_t  scheduled_i,  // K + W.
    output state_t state_o
);
  assign state_o = round(state_i, scheduled_i, wide_i);
endmodule
