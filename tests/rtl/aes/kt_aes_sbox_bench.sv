// Puts ports on the S-box, which is a function.
module kt_aes_sbox_bench (
    input  logic [7:0] byte_i,
    input  logic       inverse_i,
    output logic [7:0] byte_o
);
  assign byte_o = kt_aes_sbox_pkg::sbox(byte_i, inverse_i);
endmodule
