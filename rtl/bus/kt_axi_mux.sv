// Gives several managers turns on one AXI4 bus, a burst at a time. A manager's number goes into
// the low bits of the ID, and brings the responses back to it.
module kt_axi_mux
  import kt_axi_pkg::*;
#(
    parameter int unsigned Managers = 2
) (
    input logic clk_i,
    input logic rst_ni,

    input  read_req_t  read_req_i [Managers],
    output read_rsp_t  read_rsp_o [Managers],
    input  write_req_t write_req_i[Managers],
    output write_rsp_t write_rsp_o[Managers],

    output read_req_t  read_req_o,
    input  read_rsp_t  read_rsp_i,
    output write_req_t write_req_o,
    input  write_rsp_t write_rsp_i
);
  localparam int unsigned IndexBits = Managers > 1 ? $clog2(Managers) : 1;

  logic [Managers-1:0] reading, writing;
  logic [IndexBits-1:0] reader, writer;

  kt_arbiter #(
      .Count(Managers)
  ) reads (
      .clk_i,
      .rst_ni,
      .request_i(reading),
      .winner_o(reader),
      .done_i(read_rsp_i.ar_ready)
  );

  kt_arbiter #(
      .Count(Managers)
  ) writes (
      .clk_i,
      .rst_ni,
      .request_i(writing),
      .winner_o(writer),
      .done_i(write_taken(write_req_o, write_rsp_i))
  );

  always_comb begin
    read_req_o = read_req_i[reader];
    read_req_o.ar.id = id_t'({read_req_i[reader].ar.id, reader});
    write_req_o = write_req_i[writer];
    write_req_o.aw.id = id_t'({write_req_i[writer].aw.id, writer});
  end

  for (genvar i = 0; i < Managers; i++) begin : g_manager
    assign reading[i] = read_req_i[i].ar_valid;
    assign writing[i] = write_req_i[i].aw_valid || write_req_i[i].w_valid;

    always_comb begin
      read_rsp_o[i] = read_rsp_i;
      read_rsp_o[i].ar_ready &= reader == i;
      read_rsp_o[i].r_valid &= read_rsp_i.r_id[IndexBits-1:0] == i;
      read_rsp_o[i].r_id >>= IndexBits;

      write_rsp_o[i] = write_rsp_i;
      write_rsp_o[i].aw_ready &= writer == i;
      write_rsp_o[i].w_ready &= writer == i;
      write_rsp_o[i].b_valid &= write_rsp_i.b_id[IndexBits-1:0] == i;
      write_rsp_o[i].b_id >>= IndexBits;
    end
  end
endmodule
