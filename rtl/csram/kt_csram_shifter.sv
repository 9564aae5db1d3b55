// The shifter: each of its movements is only wires.
module kt_csram_shifter
  import kt_aes_cipher_pkg::*;
  import kt_codes_pkg::*;
  import kt_csram_pkg::*;
(
    input  csram_unit_e unit_i,
    input  row_t        row_i,
    output row_t        row_o
);
  localparam int unsigned Blocks = Lanes / 2;

  state_t [Blocks-1:0] blocks;

  assign blocks = row_i;

  function automatic row_t for_aes(csram_unit_e unit);
    state_t [Blocks-1:0] moved;
    for (int i = 0; i < Blocks; i++) begin
      for (int c = 0; c < 4; c++) begin
        if (unit == CsramUnitShiftRows) moved[i][c] = shifted_column(blocks[i], c, 1);
        else moved[i][c] = rotate(blocks[i][unit==CsramUnitKeyStep?3 : c], 1);
      end
    end
    return moved;
  endfunction

  function automatic row_t rotated_left(int bits);
    row_t rotated;
    for (int i = 0; i < Lanes; i++) rotated[i] = kt_keccak_pkg::rotate_left(row_i[i], bits);
    return rotated;
  endfunction

  always_comb begin
    case (unit_i)
      CsramUnitLeft1: row_o = row_i << 1;
      CsramUnitLeft4: row_o = row_i << 4;
      CsramUnitLeft32: row_o = row_i << 32;
      CsramUnitLeft64, CsramUnitPlaneLeft: row_o = row_i << 64;
      CsramUnitRight64, CsramUnitPlaneRight: row_o = row_i >> 64;
      CsramUnitRotate1: row_o = rotated_left(1);
      CsramUnitRotate8: row_o = rotated_left(64 - 8);
      CsramUnitRotWord: row_o = for_aes(CsramUnitRotWord);
      CsramUnitShiftRows: row_o = for_aes(CsramUnitShiftRows);
      CsramUnitKeyStep: row_o = for_aes(CsramUnitKeyStep);
      default: row_o = row_i;
    endcase
    if (unit_i == CsramUnitPlaneLeft) row_o[0] = row_i[4];
    if (unit_i == CsramUnitPlaneRight) row_o[4] = row_i[0];
  end
endmodule
