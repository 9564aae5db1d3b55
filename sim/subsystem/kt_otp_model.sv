// Stands in for a foundry's one-time programmable memory: its bits can only be set. Its times are
// made up, and a real one burns far more slowly.
module kt_otp_model
  import kt_subsystem_pkg::*;
(
    input  logic      clk_i,
    input  otp_req_t  req_i,
    output part_rsp_t rsp_o
);
  localparam int unsigned ReadCycles = 1, BurnCycles = 16;

  int unsigned waited_q;

  assign rsp_o.valid = req_i.valid && waited_q == (req_i.burn ? BurnCycles : ReadCycles);

  always_ff @(posedge clk_i) waited_q <= req_i.valid && !rsp_o.valid ? waited_q + 1 : 0;

  kt_ram #(
      .Rows(OtpWords)
  ) fuses (
      .clk_i,
      .read_i(req_i.valid),
      .read_row_i(req_i.word),
      .read_data_o(rsp_o.data),
      .write_i(rsp_o.valid && req_i.burn),
      .write_row_i(req_i.word),
      .write_strobe_i('1),
      .write_data_i(rsp_o.data | req_i.data)
  );
endmodule
