// The tile's two address windows. The lower is the supervisor's. The upper shows the key slots and
// the engines again, and whoever comes through it acts as a user.
module kt_access
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
(
    input logic [7:0] for_users_i,  // By engine.

    input  reg_req_t req_i,
    output logic     refused_o,
    output reg_req_t req_o
);
  logic [6:0] page;
  logic [9:0] user_pages;

  assign page = req_i.address[14:8];
  assign user_pages = {for_users_i, for_users_i != 0, 1'b0};

  always_comb begin
    req_o = req_i;
    req_o.address[15] = 1'b0;
    if (req_i.address[15]) begin
      req_o.owner = OwnerUser;
      refused_o = page >= 7'($bits(user_pages)) || !user_pages[page[3:0]];
    end else begin
      refused_o = req_i.owner == OwnerUser;
    end
    req_o.valid &= !refused_o;
  end
endmodule
