// The ROM of the curves' constants and fixed-base tables.
module kt_pubkey_constants
  import kt_pubkey_rom_pkg::*;
(
    input  curve_e    curve_i,
    input  constant_t index_i,
    output number_t   constant_o
);
  assign constant_o = Constants[{curve_i, index_i}];
endmodule
