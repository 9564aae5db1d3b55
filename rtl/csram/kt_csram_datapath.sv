// The logic beside the array: from what it has read to what it writes back, within a cycle.
module kt_csram_datapath
  import kt_codes_pkg::*;
  import kt_csram_pkg::*;
(
    input  operation_t       operation_i,
    input  row_t             read_i,
    output row_t             row_o,
    output logic       [3:0] digit_o
);
  row_t source, shifted;
  lane_t constant, lane, rotated, substituted;

  function automatic logic [7:0] rcon(logic [3:0] index);
    logic [7:0] power = 8'h01, chosen = '0;
    for (int i = 0; i < AesRounds; i++) begin
      if (index == 4'(i)) chosen = power;
      power = kt_aes_field_pkg::xtimes(power);
    end
    return chosen;
  endfunction

  always_comb begin
    case (operation_i.source)
      CsramSourceIota: constant = kt_keccak_pkg::IotaConstants[operation_i.b[4:0]];
      CsramSourceRcon: constant = {16'b0, rcon(operation_i.b[3:0]), 40'b0};
      default: constant = {8{operation_i.b}};
    endcase
  end

  assign source = reads_rows(operation_i.source) ? read_i : {Lanes{constant}};
  assign lane = source[operation_i.position[8:6]];

  kt_csram_shifter shifter (
      .unit_i(operation_i.unit),
      .row_i(source),
      .row_o(shifted)
  );

  kt_csram_rotator rotator (
      .lane_i(lane),
      .amount_i(operation_i.position[5:0]),
      .lane_o(rotated)
  );

  for (genvar i = 0; i < 8; i++) begin : g_sbox
    assign substituted[8*i+:8] = kt_aes_sbox_pkg::sbox(lane[8*i+:8], 1'b0);
  end

  assign digit_o = rotated[3:0];

  always_comb begin
    case (operation_i.unit)
      CsramUnitRotator: row_o = {Lanes{rotated}};
      CsramUnitSbox: row_o = {Lanes{substituted}};
      default: row_o = shifted;
    endcase
  end

  logic unused;
  assign unused = ^{operation_i.kept, operation_i.lookup, operation_i.a, operation_i.target};
endmodule
