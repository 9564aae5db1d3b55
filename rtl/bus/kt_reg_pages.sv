// Sends a register access to the block whose page it falls in.
module kt_reg_pages
  import kt_reg_pkg::*;
#(
    parameter int unsigned Pages = 2
) (
    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,

    output reg_req_t page_req_o[Pages],  // Addresses count from the start of the page.
    input  reg_rsp_t page_rsp_i[Pages]
);
  for (genvar i = 0; i < Pages; i++) begin : g_page
    always_comb begin
      page_req_o[i] = only_if(req_i, req_i.address[15:8] == i);
      page_req_o[i].address[15:8] = '0;
    end
  end

  always_comb begin
    rsp_o = refusal(kt_codes_pkg::ErrorAddress);
    for (int i = 0; i < Pages; i++) if (req_i.address[15:8] == 8'(i)) rsp_o = page_rsp_i[i];
  end
endmodule
