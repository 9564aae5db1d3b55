// A compact tile with the engines that Linux uses, on the guest's RAM. Every access is a supervisor's.
module kt_linux_sim
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        read_i,     // For one cycle, while no other access is open.
    input  logic        write_i,    // Likewise.
    input  logic [15:0] address_i,  // Holds until done_o, as data_i does.
    input  logic [31:0] data_i,
    output logic        done_o,
    output logic        refused_o,  // With done_o, as data_o is.
    output logic [31:0] data_o,
    output logic        irq_o
);
  import "DPI-C" function void kt_ram_read(
    input  int unsigned         row,
    output bit          [127:0] data
  );
  import "DPI-C" function void kt_ram_write(
    input int unsigned         row,
    input bit          [127:0] data,
    input int unsigned         strobe
  );

  lite_req_t lite_req;
  lite_rsp_t lite_rsp;
  read_req_t read_req;
  read_rsp_t read_rsp;
  write_req_t write_req;
  write_rsp_t write_rsp;
  logic ar_valid_q, aw_valid_q, w_valid_q, r_valid_q, b_valid_q;
  logic [7:0] reads_left_q, written_q;
  row_t read_row_q;
  id_t r_id_q, b_id_q;
  bit [127:0] r_data_q;

  // verilator lint_off PINCONNECTEMPTY
  kt_tile #(
      .Fast(1'b0),
      .Engines(8'(1 << EngineAes | 1 << EngineHash | 1 << EngineRng))
  ) tile (
      .clk_i,
      .rst_ni,
      .lite_req_i(lite_req),
      .lite_rsp_o(lite_rsp),
      .irq_o,
      .panic_i(1'b0),
      .debug_o(),
      .closed_o(),
      .tests_closed_i(1'b0),
      .direct_req_i('0),
      .direct_rsp_o(),
      .direct_view_o(),
      .rng_open_o(),
      .read_req_o(read_req),
      .read_rsp_i(read_rsp),
      .write_req_o(write_req),
      .write_rsp_i(write_rsp),
      .port_read_req_i('{default: '0}),
      .port_read_rsp_o(),
      .port_write_req_i('{default: '0}),
      .port_write_rsp_o()
  );
  // verilator lint_on PINCONNECTEMPTY

  always_comb begin
    lite_req = '{aw_prot: 3'b001, ar_prot: 3'b001, w_strobe: '1, default: '0};
    {lite_req.ar_valid, lite_req.aw_valid, lite_req.w_valid} = {ar_valid_q, aw_valid_q, w_valid_q};
    {lite_req.ar_address, lite_req.aw_address, lite_req.w_data} = {address_i, address_i, data_i};
    {lite_req.r_ready, lite_req.b_ready} = '1;

    read_rsp = '0;
    {read_rsp.ar_ready, read_rsp.r_valid, read_rsp.r_data} = {!r_valid_q, r_valid_q, r_data_q};
    read_rsp.r_last = reads_left_q == 0;
    read_rsp.r_id = r_id_q;

    write_rsp = '0;
    {write_rsp.aw_ready, write_rsp.w_ready, write_rsp.b_valid} = {2'b11, b_valid_q};
    write_rsp.b_id = b_id_q;
  end

  assign done_o = lite_rsp.r_valid || lite_rsp.b_valid;
  assign refused_o = failed(lite_rsp.r_valid ? lite_rsp.r_resp : lite_rsp.b_resp);
  assign data_o = lite_rsp.r_data;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {ar_valid_q, aw_valid_q, w_valid_q, r_valid_q, b_valid_q, written_q} <= '0;
    end else begin
      ar_valid_q <= read_i || ar_valid_q && !lite_rsp.ar_ready;
      aw_valid_q <= write_i || aw_valid_q && !lite_rsp.aw_ready;
      w_valid_q <= write_i || w_valid_q && !lite_rsp.w_ready;
      r_valid_q <= r_valid_q ? !read_rsp.r_last : read_req.ar_valid;
      b_valid_q <= write_req.w_valid && write_req.w_last;
      if (write_req.w_valid) written_q <= write_req.w_last ? '0 : written_q + 1'b1;
    end
  end

  // The RAM relies on the subset of AXI4 that kt_axi_pkg describes.
  always_ff @(posedge clk_i) begin
    automatic row_t row = r_valid_q ? read_row_q + 1'b1 : read_req.ar.address[31:4];
    automatic row_t write_row = write_req.aw.address[31:4] + row_t'(written_q);
    automatic bit [127:0] data = '0;
    if (r_valid_q ? !read_rsp.r_last : read_req.ar_valid) kt_ram_read(32'(row), data);
    if (write_req.w_valid) kt_ram_write(32'(write_row), write_req.w_data, 32'(write_req.w_strobe));
    {read_row_q, r_data_q, b_id_q} <= {row, data, write_req.aw.id};
    if (!r_valid_q) r_id_q <= read_req.ar.id;
    reads_left_q <= r_valid_q ? reads_left_q - 1'b1 : read_req.ar.len;
  end

  logic unused_fields;
  assign unused_fields = ^{read_req, write_req};
endmodule
