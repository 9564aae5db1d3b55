// The microcode's ROM.
module kt_pubkey_program
  import kt_pubkey_rom_pkg::*;
(
    input  literal_t     address_i,
    output instruction_t instruction_o
);
  assign instruction_o = Program[address_i];
endmodule
