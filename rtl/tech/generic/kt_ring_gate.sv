// A stage of a ring oscillator. Kept as a module, so that synthesis cannot cancel two against each
// other.
(* keep_hierarchy = "yes", dont_touch = "yes" *)
module kt_ring_gate (
    input  logic enable_i,
    input  logic in_i,
    output logic out_o
);
  assign out_o = !(enable_i && in_i);
endmodule
