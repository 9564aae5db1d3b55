// Stores the rows of a job's outputs. A burst takes the rows that are already here, so a stalled
// engine never stalls the bus, and bursts grow as the bus gets slower.
module kt_dma_writer
  import kt_axi_pkg::*;
  import kt_engine_pkg::*;
  import kt_settings_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic run_i,  // Low: begin no burst, drop the rest.
    input logic wipe_i,
    input kt_codes_pkg::owner_e owner_i,
    input window_t [Windows-1:0] windows_i,
    input kt_job_pkg::operand_t [Outputs-1:0] operands_i,
    output logic busy_o,  // A row has not landed yet.
    output logic failed_o,  // One cycle, before busy_o falls.
    output logic refused_o,  // The next burst is outside the windows.

    output write_req_t req_o,
    input  write_rsp_t rsp_i,

    input  logic          row_valid_i,
    input  block_t        row_i,
    input  logic   [15:0] strobe_i,
    output logic          row_ready_o
);
  localparam int unsigned Rows = 32;
  localparam int unsigned MostOpen = 15;

  logic [5:0] waiting_q;  // Rows that no burst has yet.
  logic [4:0] sending_q;  // Rows of this burst that the bus has not taken.
  logic [3:0] open_q;  // Bursts without a response.
  logic [4:0] most_rows, rows;
  logic aw_valid_q, wanted, push, sent, bus_free, launch, unused_valid;
  row_t first;
  burst_t aw_q;
  block_t data;
  logic [15:0] strobe;

  kt_dma_bursts #(
      .Count(Outputs)
  ) bursts (
      .clk_i,
      .rst_ni,
      .run_i,
      .operands_i,
      .valid_o(wanted),
      .first_o(first),
      .most_rows_o(most_rows),
      .take_i(launch),
      .rows_i(rows)
  );

  assign row_ready_o = waiting_q + 6'(sending_q) < 6'(Rows);
  assign push = run_i && row_valid_i && row_ready_o;
  assign sent = req_o.w_valid && rsp_i.w_ready;
  assign rows = waiting_q < 6'(most_rows) ? waiting_q[4:0] : most_rows;
  assign refused_o = run_i && wanted && !may_touch(windows_i, owner_i, 1'b1, first[27:4]);
  assign bus_free = open_q != 4'(MostOpen) && write_taken(req_o, rsp_i);
  assign launch = run_i && wanted && !refused_o && waiting_q != 0 && bus_free;
  assign busy_o = waiting_q != 0 || open_q != 0;

  assign req_o = '{
          aw_valid: aw_valid_q,
          aw: aw_q,
          b_ready: 1'b1,
          w_valid: sending_q != 0,
          w_last: sending_q == 1,
          w_strobe: strobe,
          w_data: data
      };

  assign failed_o = rsp_i.b_valid && failed(rsp_i.b_resp);

  // The bus answers late in the cycle, so it only chooses between sums that are ready.
  logic [5:0] waiting;
  logic [3:0] still_open;

  assign waiting = waiting_q + 6'(push);
  assign still_open = open_q - 4'(rsp_i.b_valid);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {waiting_q, sending_q, open_q, aw_valid_q, aw_q} <= '0;
    end else begin
      if (launch) aw_q <= burst(first, rows, owner_i);
      aw_valid_q <= launch || aw_valid_q && !rsp_i.aw_ready;
      sending_q <= launch ? rows : sent ? sending_q - 1'b1 : sending_q;
      waiting_q <= launch ? waiting - 6'(rows) : run_i ? waiting : '0;
      open_q <= launch ? still_open + 1'b1 : still_open;
    end
  end

  // A row reaches the head just when the burst that takes it can begin.
  kt_fifo #(
      .Bytes(18),
      .Rows(Rows)
  ) fifo (
      .clk_i,
      .rst_ni,
      .clear_i(!run_i && sending_q == 0),
      .wipe_i,
      .push_i(push),
      .tail_i({strobe_i, row_i}),
      .valid_o(unused_valid),
      .head_o({strobe, data}),
      .pop_i(sent)
  );
endmodule
