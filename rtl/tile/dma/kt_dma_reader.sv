// Fetches the rows that hold a job's inputs. It asks only for what it has room for, so a stalled
// engine never stalls the bus.
module kt_dma_reader
  import kt_axi_pkg::*;
  import kt_engine_pkg::*;
  import kt_settings_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic run_i,  // Low: ask for no more, drop the rest.
    input logic wipe_i,
    input kt_codes_pkg::owner_e owner_i,
    input window_t [Windows-1:0] windows_i,
    input kt_job_pkg::operand_t [Inputs-1:0] operands_i,
    output logic busy_o,  // The bus still owes rows.
    output logic failed_o,  // One cycle.
    output logic refused_o,  // The next burst is outside the windows.

    output read_req_t req_o,
    input  read_rsp_t rsp_i,

    output logic   row_valid_o,
    output block_t row_o,
    input  logic   row_ready_i
);
  localparam int unsigned Rows = 32;  // Two bursts, which hides 16 cycles of latency.

  logic [5:0] room_q, owed_q;
  logic [4:0] rows;
  logic wanted, ask, ar_valid_q;
  row_t first;
  burst_t ar_q;

  kt_dma_bursts #(
      .Count(Inputs)
  ) bursts (
      .clk_i,
      .rst_ni,
      .run_i,
      .operands_i,
      .valid_o(wanted),
      .first_o(first),
      .most_rows_o(rows),
      .take_i(ask),
      .rows_i(rows)
  );

  assign refused_o = run_i && wanted && !may_touch(windows_i, owner_i, 1'b0, first[27:4]);
  assign ask = run_i && wanted && !refused_o && room_q >= 16 && (!ar_valid_q || rsp_i.ar_ready);
  assign req_o = '{ar_valid: ar_valid_q, ar: ar_q, r_ready: 1'b1};
  assign busy_o = owed_q != 0;

  // The bus answers late in the cycle, so it only chooses between sums that are ready.
  logic [5:0] owed, room;

  assign owed = owed_q - 6'(rsp_i.r_valid);
  assign room = room_q + 6'(row_valid_o && row_ready_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {ar_valid_q, ar_q, owed_q, failed_o} <= '0;
      room_q <= 6'(Rows);
    end else begin
      if (ask) ar_q <= burst(first, rows, owner_i);
      ar_valid_q <= ask || ar_valid_q && !rsp_i.ar_ready;
      owed_q <= ask ? owed + 6'(rows) : owed;
      room_q <= ask ? room - 6'(rows) : run_i ? room : 6'(Rows);
      failed_o <= rsp_i.r_valid && failed(rsp_i.r_resp);
    end
  end

  kt_fifo #(
      .Rows(Rows)
  ) fifo (
      .clk_i,
      .rst_ni,
      .clear_i(!run_i),
      .wipe_i,
      .push_i(run_i && rsp_i.r_valid),
      .tail_i(rsp_i.r_data),
      .valid_o(row_valid_o),
      .head_o(row_o),
      .pop_i(row_ready_i)
  );
endmodule
