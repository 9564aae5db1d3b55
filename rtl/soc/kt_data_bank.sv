// SRAM that reads and writes 128 bits in every cycle, for the core and the DMA. The core goes
// first. The AXI4 port serves managers that keep to the subset in kt_axi_pkg. Both also reach
// the computing bank's rows through here.
module kt_data_bank
  import kt_axi_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter logic        [31:0] Base     = DataBase,
    parameter int unsigned        Bytes    = 192 * 1024,  // A multiple of 256.
    parameter bit                 Computes = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  kt_mem_pkg::mem_req_t core_req_i,
    output kt_mem_pkg::mem_rsp_t core_rsp_o,

    input  read_req_t  read_req_i,
    output read_rsp_t  read_rsp_o,
    input  write_req_t write_req_i,
    output write_rsp_t write_rsp_o,

    // The computing bank's registers.
    input  kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    output logic                 irq_o
);
  localparam int unsigned Top = $clog2(Bytes) - 1;

  typedef struct packed {logic plain, computing;} home_t;

  typedef struct packed {
    id_t id;
    home_t home;
    logic [Top:4] row;
    logic [3:0] more;  // Rows after this one.
  } place_t;

  function automatic home_t home_of(logic [31:0] address);
    return '{in_range(address, Base, Bytes), Computes && address[31:13] == RowsBase[31:13]};
  endfunction

  logic [127:0] data;
  home_t core_home;
  logic core_reads, core_writes, core_valid_q, core_error_q;
  logic [1:0] core_word_q;

  assign core_reads = core_req_i.valid && !core_req_i.write;
  assign core_writes = core_req_i.valid && core_req_i.write;
  assign core_home = home_of(core_req_i.address);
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
      read.home = home_of(read_req_i.ar.address);
      read.row = read_req_i.ar.address[Top:4];
      read.more = read_req_i.ar.len[3:0];
    end
  end

  assign read_rsp_o = '{
          ar_ready: !in_burst_q && !core_reads,
          r_valid: r_valid_q,
          r_id: read_q.id,
          r_resp: read_q.home == 0 ? DecodeError : Okay,
          r_last: !in_burst_q,
          r_data: data
      };

  // A write burst's address is taken with its last row.
  home_t write_home;
  logic writing, b_valid_q, b_missing_q;
  logic [3:0] written_q;
  logic [Top:4] write_row;
  id_t b_id_q;

  assign writing = write_req_i.w_valid && !core_writes;
  assign write_home = home_of(write_req_i.aw.address);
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
    {core_error_q, core_word_q} <= {core_home == 0, core_req_i.address[3:2]};
    if (reading) read_q <= read;
    if (writing) {b_id_q, b_missing_q} <= {write_req_i.aw.id, write_home == 0};
  end

  // What the core and the DMA together ask of the two memories.
  home_t reads, writes;
  logic [Top:4] row_read, row_written;
  logic [15:0] strobe;
  logic [127:0] written, plain_data;

  assign reads = core_reads ? core_home : reading ? read.home : '0;
  assign row_read = core_reads ? core_req_i.address[Top:4] : read.row;
  assign writes = core_writes ? core_home : writing ? write_home : '0;
  assign row_written = core_writes ? core_req_i.address[Top:4] : write_row;
  assign strobe = core_writes ? strobe_in_row(core_req_i) : write_req_i.w_strobe;
  assign written = core_writes ? {4{core_req_i.data}} : write_req_i.w_data;

  kt_ram #(
      .Bytes(16),
      .Rows(Bytes / 16)
  ) ram (
      .clk_i,
      .read_i(core_reads || reading),
      .read_row_i(row_read),
      .read_data_o(plain_data),
      .write_i(writes.plain),
      .write_row_i(row_written),
      .write_strobe_i(strobe),
      .write_data_i(written)
  );

  if (Computes) begin : g_computing
    logic computed_q;
    logic [127:0] computed;

    always_ff @(posedge clk_i) computed_q <= reads.computing;
    assign data = computed_q ? computed : plain_data;

    kt_csram csram (
        .clk_i,
        .rst_ni,
        .read_i({reads.computing, row_read[12:4]}),
        .read_data_o(computed),
        .write_i({writes.computing, row_written[12:4]}),
        .write_strobe_i(strobe),
        .write_data_i(written),
        .held_req_i,
        .held_rsp_o,
        .irq_o
    );
  end else begin : g_plain
    assign data = plain_data;
    assign held_rsp_o = '{valid: held_req_i.valid, error: 1'b1, data: '0};
    assign irq_o = 1'b0;
  end

  logic unused;
  assign unused = ^{reads, writes};
endmodule
