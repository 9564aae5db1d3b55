// 8 KiB of SRAM that also computes on whole rows, after Recryptor.
//
// An operation reads in one cycle, and writes back in the next. An ordinary write also lands a
// cycle late, so any ordinary access takes the place of one operation, and never waits.
module kt_csram
  import kt_codes_pkg::*;
  import kt_csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // As kt_ram with rows of 16 bytes, but that the data is there for one cycle only.
    input  access_t         read_i,
    output logic    [127:0] read_data_o,
    input  access_t         write_i,
    input  logic    [ 15:0] write_strobe_i,
    input  logic    [127:0] write_data_i,

    // The registers.
    input  kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    output logic                 irq_o        // A sequence has ended.
);
  operation_t single, sequenced, operation, operation_q;
  csram_sequence_e name;
  index_t [3:0] arguments;
  position_t degree;
  logic clk, free, single_valid, start, running, last, issues, operating_q;

  access_t write_q;
  logic [15:0] write_strobe_q;
  logic [127:0] write_data_q;
  logic [1:0] read_quarter_q;
  logic [3:0][127:0] first;
  row_t read, result;
  logic [3:0] digit, fresh_digit, digit_q;
  logic [RowBytes-1:0] strobe;
  index_t second_row;

  assign free = !read_i.valid && !write_i.valid;
  assign issues = free && (running || single_valid);

  kt_clock_gate gate (
      .clk_i,
      .enable_i(!free || held_req_i.valid || running || operating_q || write_q.valid),
      .clk_o(clk)
  );

  kt_csram_port port (
      .clk_i(clk),
      .rst_ni,
      .held_req_i,
      .held_rsp_o,
      .irq_o,
      .valid_o(single_valid),
      .operation_o(single),
      .ready_i(free),
      .start_o(start),
      .sequence_o(name),
      .arguments_o(arguments),
      .degree_o(degree),
      .busy_i(running),
      .ended_i(running && free && last)
  );

  kt_csram_sequencer sequencer (
      .clk_i(clk),
      .rst_ni,
      .start_i(start),
      .sequence_i(name),
      .arguments_i(arguments),
      .degree_i(degree),
      .valid_o(running),
      .operation_o(sequenced),
      .ready_i(free),
      .last_o(last)
  );

  assign operation = running ? sequenced : single;
  assign digit = operating_q ? fresh_digit : digit_q;
  assign second_row = index_t'(operation.b) | (operation.lookup ? index_t'(digit) : '0);

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) {operating_q, write_q, digit_q} <= '0;
    else {operating_q, write_q, digit_q} <= {issues, write_i, digit};
  end

  always_ff @(posedge clk) begin
    {operation_q, read_quarter_q} <= {operation, read_i.quarter};
    {write_strobe_q, write_data_q} <= {write_strobe_i, write_data_i};
  end

  always_comb begin
    strobe = RowBytes'(write_strobe_q) << {write_q.quarter, 4'b0};
    if (operating_q) for (int i = 0; i < Lanes; i++) strobe[8*i+:8] = {8{!operation_q.kept[i]}};
  end

  kt_computing_array #(
      .Bytes(RowBytes),
      .Rows(Rows)
  ) array (
      .clk_i(clk),
      .read_i(read_i.valid || issues),
      .logic_i(operation.source),
      .rows_i({second_row, read_i.valid ? read_i.row : index_t'(operation.a)}),
      .first_o(first),
      .result_o(read),
      .write_i(operating_q || write_q.valid),
      .write_row_i(operating_q ? index_t'(operation_q.target) : write_q.row),
      .write_strobe_i(strobe),
      .write_data_i(operating_q ? result : {4{write_data_q}})
  );

  kt_csram_datapath datapath (
      .operation_i(operation_q),
      .read_i(read),
      .row_o(result),
      .digit_o(fresh_digit)
  );

  assign read_data_o = first[read_quarter_q];
endmodule
