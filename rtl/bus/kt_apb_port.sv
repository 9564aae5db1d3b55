// An APB4 subordinate in front of the register bus, with no wait states.
module kt_apb_port (
    input  kt_apb_pkg::apb_req_t apb_req_i,
    output kt_apb_pkg::apb_rsp_t apb_rsp_o,

    output kt_reg_pkg::reg_req_t req_o,
    input  kt_reg_pkg::reg_rsp_t rsp_i
);
  logic partial;

  assign partial = apb_req_i.write && apb_req_i.strobe != '1;
  assign req_o = '{
          valid: apb_req_i.select && apb_req_i.enable,
          write: apb_req_i.write,
          owner: kt_reg_pkg::owner_of(apb_req_i.prot, 1'b0),
          address: partial ? kt_reg_pkg::Nowhere : apb_req_i.address,
          data: apb_req_i.data
      };

  assign apb_rsp_o = '{
          ready: 1'b1,
          error: req_o.valid && rsp_i.error != kt_codes_pkg::ErrorNone,
          data: rsp_i.data
      };
endmodule
