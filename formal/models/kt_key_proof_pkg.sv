// What the solver may choose around the key store, in every cycle.
package kt_key_proof_pkg;
  import kt_key_pkg::*;

  typedef struct packed {
    slot_row_t row;
    kt_engine_pkg::block_t elsewhere;

    kt_reg_pkg::reg_req_t req;
    logic [63:0] purposes;
    logic partial_panic, full_panic;
    slot_set_t panic_slots;

    logic claiming;
    claim_t claim;
    slot_read_t read;
    slot_write_t write;
    logic ending, succeeding;
  } choices_t;
endpackage
