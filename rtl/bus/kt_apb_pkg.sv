// APB4 (Arm IHI 0024).
package kt_apb_pkg;
  typedef struct packed {
    logic select;
    logic enable;
    logic write;
    logic [2:0] prot;
    logic [3:0] strobe;
    logic [15:0] address;
    logic [31:0] data;
  } apb_req_t;

  typedef struct packed {
    logic ready;
    logic error;
    logic [31:0] data;
  } apb_rsp_t;
endpackage
