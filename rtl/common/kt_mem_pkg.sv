// The core's memory port, for fetch and for data.
//
// A request lasts one cycle and is always taken, so no address feeds a stall. Its response comes
// one or more cycles later, for writes too. The next request may come in the cycle of that
// response, and no sooner.
package kt_mem_pkg;
  typedef struct packed {
    logic valid;
    logic write;
    logic privileged;
    logic [3:0] strobe;  // The bytes of the word that a write changes.
    logic [31:0] address;  // Bits 1:0 are ignored.
    logic [31:0] data;
  } mem_req_t;

  typedef struct packed {
    logic valid;  // Early in the cycle, as is error.
    logic error;
    logic [31:0] data;  // Late: up to 3 ns into the cycle, for a RAM and a multiplexer.
  } mem_rsp_t;
endpackage
