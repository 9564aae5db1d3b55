// The SRAM that the core fetches from. Its loads and stores reach it too, and go first.
module kt_code_bank
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter int unsigned Bytes = 128 * 1024
) (
    input logic clk_i,
    input logic rst_ni,

    input  mem_req_t fetch_req_i,
    output mem_rsp_t fetch_rsp_o,
    input  mem_req_t held_req_i,
    output mem_rsp_t held_rsp_o
);
  localparam int unsigned Top = $clog2(Bytes) - 1;

  logic [31:0] fetch_address_q, word;
  logic fetched_q, put_off_q, accessed_q, access, loading, fetching, held_in_range;
  logic [Top:2] read_row;

  assign held_in_range = in_range(held_req_i.address, CodeBase, Bytes);
  assign access = held_req_i.valid && !accessed_q;
  assign loading = access && !held_req_i.write;
  assign fetching = fetch_req_i.valid || put_off_q;

  always_comb begin
    if (loading) read_row = held_req_i.address[Top:2];
    else if (put_off_q) read_row = fetch_address_q[Top:2];
    else read_row = fetch_req_i.address[Top:2];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetched_q, put_off_q, accessed_q} <= '0;
    else {fetched_q, put_off_q, accessed_q} <= {fetching && !loading, fetching && loading, access};
  end

  always_ff @(posedge clk_i) if (fetch_req_i.valid) fetch_address_q <= fetch_req_i.address;

  assign fetch_rsp_o = '{
          valid: fetched_q,
          error: !in_range(fetch_address_q, CodeBase, Bytes),
          data: word
      };
  assign held_rsp_o = '{valid: accessed_q, error: !held_in_range, data: word};

  kt_ram #(
      .Rows(Bytes / 4)
  ) ram (
      .clk_i,
      .read_i(loading || fetching),
      .read_row_i(read_row),
      .read_data_o(word),
      .write_i(access && held_req_i.write && held_in_range),
      .write_row_i(held_req_i.address[Top:2]),
      .write_strobe_i(held_req_i.strobe),
      .write_data_i(held_req_i.data)
  );
endmodule
