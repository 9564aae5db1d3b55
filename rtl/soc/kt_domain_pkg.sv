// What a subsystem tells one of its domains, and what it hears back.
package kt_domain_pkg;
  typedef struct packed {
    logic run;  // The core leaves reset. Until then, `load` has its bus.
    logic fence;
    logic tests_closed;  // By the life cycle: no debugger, and no DRBG with a caller's seed.
    logic secure;  // `load` is the secure element's.
    kt_mem_pkg::mem_req_t load;
  } orders_t;

  typedef struct packed {
    logic fenced;
    kt_mem_pkg::mem_rsp_t loaded;
  } news_t;

  // For a domain that is in no subsystem.
  localparam orders_t Alone = '{run: 1'b1, default: '0};
  localparam kt_mem_pkg::mem_rsp_t NoServiceBus = '{valid: 1'b1, error: 1'b1, data: '0};
endpackage
