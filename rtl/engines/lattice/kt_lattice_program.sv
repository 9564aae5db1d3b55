// The microcode's ROM.
module kt_lattice_program
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input  pc_t                address_i,
    input  logic         [1:0] level_i,
    output instruction_t       instruction_o
);
  assign instruction_o = Program[{address_i, level_i}];
endmodule
