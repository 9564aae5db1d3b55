// The register bus inside the tile and among the peripherals. An access is a whole word, lasts one
// cycle and is answered in that cycle. Each block has a page of 256 bytes.
package kt_reg_pkg;
  // A port sends a write of part of a word here, where no register is, to have it refused.
  localparam logic [15:0] Nowhere = 16'h7ffc;

  typedef struct packed {
    logic valid;
    logic write;
    kt_codes_pkg::owner_e owner;
    logic [15:0] address;
    logic [31:0] data;
  } reg_req_t;

  typedef struct packed {
    kt_codes_pkg::error_e error;
    logic [31:0] data;
  } reg_rsp_t;

  // What the coupled commands see of the tile without an access. It depends on no request.
  typedef struct packed {
    logic bus_free;  // Their access, if there is one, happens in this cycle.
    logic [kt_codes_pkg::EngineCount-1:0] in_ready, out_valid;  // As in each engine's STATUS.
  } view_t;

  function automatic kt_codes_pkg::owner_e owner_of(logic [2:0] prot, logic secure);
    if (secure) return kt_codes_pkg::OwnerSecure;
    return prot[0] ? kt_codes_pkg::OwnerSupervisor : kt_codes_pkg::OwnerUser;
  endfunction

  function automatic reg_req_t only_if(reg_req_t req, logic condition);
    req.valid &= condition;
    return req;
  endfunction

  function automatic reg_rsp_t refusal(kt_codes_pkg::error_e error);
    return '{error: error, data: '0};
  endfunction
endpackage
