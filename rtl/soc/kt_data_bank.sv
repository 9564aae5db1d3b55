// SRAM that reads and writes 128 bits in every cycle, for the core and the DMA. The core goes
// first. The AXI4 port serves managers that keep to the subset in kt_axi_pkg.
module kt_data_bank
  import kt_axi_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter logic        [31:0] Base  = DataBase,
    parameter int unsigned        Bytes = 192 * 1024  // A multiple of 256.
) (
    input logic clk_i,
    input logic rst_ni,

    input  kt_mem_pkg::mem_req_t core_req_i,
    output kt_mem_pkg::mem_rsp_t core_rsp_o,

    input  read_req_t  read_req_i,
    output read_rsp_t  read_rsp_o,
    input  write_req_t write_req_i,
    output write_rsp_t write_rsp_o
);
  localparam int unsigned Top = $clog2(Bytes) - 1;

  typedef struct packed {
    id_t id;
    logic missing;
    logic [Top:4] row;
    logic [3:0] more;  // Rows after this one.
  } place_t;

  logic [127:0] data;
  logic core_reads, core_writes, core_in_range, core_valid_q, core_error_q;
  logic [1:0] core_word_q;

  assign core_reads = core_req_i.valid && !core_req_i.write;
  assign core_writes = core_req_i.valid && core_req_i.write;
  assign core_in_range = in_range(core_req_i.address, Base, Bytes);
  assign core_rsp_o = '{
          valid: core_valid_q,
          error: core_error_q,
          data: data[32*core_word_q+:32]
      };

  // A read burst's first row is read as its address is taken.
  place_t read, read_q;
  logic reading, in_burst_q, r_valid_q;

  assign reading = (in_burst_q || read_req_i.ar_valid) && !core_reads;

  always_comb begin
    read = read_q;
    read.row[7:4] += 1'b1;
    read.more -= 1'b1;
    if (!in_burst_q) begin
      read.id = read_req_i.ar.id;
      read.missing = !in_range(read_req_i.ar.address, Base, Bytes);
      read.row = read_req_i.ar.address[Top:4];
      read.more = read_req_i.ar.len[3:0];
    end
  end

  assign read_rsp_o = '{
          ar_ready: !in_burst_q && !core_reads,
          r_valid: r_valid_q,
          r_id: read_q.id,
          r_resp: read_q.missing ? DecodeError : Okay,
          r_last: !in_burst_q,
          r_data: data
      };

  // A write burst's address is taken with its last row.
  logic writing, write_in_range, b_valid_q, b_missing_q;
  logic [3:0] written_q;
  logic [Top:4] write_row;
  id_t b_id_q;

  assign writing = write_req_i.w_valid && !core_writes;
  assign write_in_range = in_range(write_req_i.aw.address, Base, Bytes);
  assign write_row = {write_req_i.aw.address[Top:8], write_req_i.aw.address[7:4] + written_q};

  assign write_rsp_o = '{
          aw_ready: writing && write_req_i.w_last,
          w_ready: !core_writes,
          b_valid: b_valid_q,
          b_id: b_id_q,
          b_resp: b_missing_q ? DecodeError : Okay
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {core_valid_q, in_burst_q, r_valid_q, written_q, b_valid_q} <= '0;
    end else begin
      core_valid_q <= core_req_i.valid;
      r_valid_q <= reading;
      if (reading) in_burst_q <= read.more != 0;
      if (writing) written_q <= write_req_i.w_last ? '0 : written_q + 1'b1;
      b_valid_q <= write_rsp_o.aw_ready;
    end
  end

  always_ff @(posedge clk_i) begin
    {core_error_q, core_word_q} <= {!core_in_range, core_req_i.address[3:2]};
    if (reading) read_q <= read;
    if (writing) {b_id_q, b_missing_q} <= {write_req_i.aw.id, !write_in_range};
  end

  kt_ram #(
      .Bytes(16),
      .Rows(Bytes / 16)
  ) ram (
      .clk_i,
      .read_i(core_reads || reading),
      .read_row_i(core_reads ? core_req_i.address[Top:4] : read.row),
      .read_data_o(data),
      .write_i(core_writes ? core_in_range : writing && write_in_range),
      .write_row_i(core_writes ? core_req_i.address[Top:4] : write_row),
      .write_strobe_i(core_writes ? strobe_in_row(core_req_i) : write_req_i.w_strobe),
      .write_data_i(core_writes ? {4{core_req_i.data}} : write_req_i.w_data)
  );
endmodule
