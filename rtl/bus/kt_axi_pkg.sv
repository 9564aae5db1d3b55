// AXI4 with 128 bits of data, and AXI4-Lite with 32 (Arm IHI 0022).
//
// Our managers use a subset of AXI4, and our own multiplexers and RAM rely on it:
//   - A burst is INCR, of at most 16 whole rows, inside one aligned 256 bytes.
//   - r_ready and b_ready are always high.
//   - A write offers its address and all of its data together, with no gap, and `aw` keeps its
//     value until the last beat is taken.
package kt_axi_pkg;
  typedef enum logic [1:0] {
    Okay = 2'b00,
    ExclusiveOkay = 2'b01,
    SubordinateError = 2'b10,
    DecodeError = 2'b11
  } resp_e;

  typedef logic [7:0] id_t;
  typedef logic [27:0] row_t;  // An address over 16.

  typedef struct packed {
    id_t id;
    logic [31:0] address;
    logic [7:0] len;
    logic [2:0] size;
    logic [1:0] burst;
    logic [2:0] prot;
    logic secure;  // AxUSER: on behalf of the secure element.
  } burst_t;

  typedef struct packed {
    logic ar_valid;
    burst_t ar;
    logic r_ready;
  } read_req_t;

  typedef struct packed {
    logic ar_ready;
    logic r_valid;
    id_t r_id;
    resp_e r_resp;
    logic r_last;
    logic [127:0] r_data;
  } read_rsp_t;

  typedef struct packed {
    logic aw_valid;
    burst_t aw;
    logic b_ready;
    logic w_valid;
    logic w_last;
    logic [15:0] w_strobe;
    logic [127:0] w_data;
  } write_req_t;

  typedef struct packed {
    logic aw_ready;
    logic w_ready;
    logic b_valid;
    id_t b_id;
    resp_e b_resp;
  } write_rsp_t;

  typedef struct packed {
    logic aw_valid;
    logic [15:0] aw_address;
    logic [2:0] aw_prot;
    logic aw_secure;
    logic w_valid;
    logic [3:0] w_strobe;
    logic [31:0] w_data;
    logic b_ready;
    logic ar_valid;
    logic [15:0] ar_address;
    logic [2:0] ar_prot;
    logic ar_secure;
    logic r_ready;
  } lite_req_t;

  typedef struct packed {
    logic aw_ready;
    logic w_ready;
    logic b_valid;
    resp_e b_resp;
    logic ar_ready;
    logic r_valid;
    resp_e r_resp;
    logic [31:0] r_data;
  } lite_rsp_t;

  function automatic burst_t burst(row_t first, logic [4:0] rows, kt_codes_pkg::owner_e owner);
    return
    '{
        id: '0,
        address: {first, 4'b0},
        len: 8'(rows) - 8'd1,
        size: 3'd4,
        burst: 2'b01,
        prot: 3'(owner != kt_codes_pkg::OwnerUser),
        secure: owner == kt_codes_pkg::OwnerSecure
    }
    ;
  endfunction

  function automatic logic failed(resp_e resp);
    return resp inside {SubordinateError, DecodeError};
  endfunction

  // Whether nothing of a write is left to hand over after this cycle.
  function automatic logic write_taken(write_req_t req, write_rsp_t rsp);
    return (!req.aw_valid || rsp.aw_ready) && (!req.w_valid || rsp.w_ready && req.w_last);
  endfunction
endpackage
