// Lends a block to one owner, from that owner's first access until they have read the outcome.
//
// Register writes are posted, so their refusal reaches nobody. Once an owner has been refused,
// all of their set-up is refused until they read the status and learn of it. Work is therefore
// never half set up, and nobody takes another's outcome for their own.
module kt_holder
  import kt_codes_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input owner_e caller_i,
    input logic set_up_i,  // The access prepares or starts work ...
    output logic may_set_up_o,  // ... if this is high.
    input logic abort_i,  // The access aborts. An owner of higher rank takes the block over.
    output logic aborted_o,
    input logic report_i,  // The access reads the status ...
    output logic may_see_o,  // ... which must say "busy" and no more unless this is high.

    input  logic   busy_i,    // The holder's work is under way and its set-up must not change.
    input  logic   ended_i,   // One cycle: the work has an outcome.
    output owner_e holder_o,
    output logic   unread_o   // The outcome waits to be read.
);
  logic held_q, holds;
  logic [2**$bits(owner_e)-1:0] refused_q;

  assign holds = caller_i == holder_o;
  assign may_set_up_o = (holds || !held_q) && !busy_i && !refused_q[caller_i];
  assign aborted_o = abort_i && (caller_i >= holder_o || !held_q);
  assign may_see_o = holds && !refused_q[caller_i];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_q <= 1'b0;
      holder_o <= OwnerSupervisor;
      refused_q <= '0;
      unread_o <= 1'b0;
    end else begin
      if (report_i) refused_q[caller_i] <= 1'b0;
      if (report_i && may_see_o && unread_o) {held_q, unread_o} <= '0;
      if (ended_i) unread_o <= 1'b1;

      if (set_up_i && !may_set_up_o) refused_q[caller_i] <= 1'b1;
      if (aborted_o && held_q && !holds) refused_q[holder_o] <= 1'b1;
      if (set_up_i && may_set_up_o || aborted_o) begin
        held_q <= 1'b1;
        holder_o <= caller_i;
        if (!busy_i) unread_o <= 1'b0;
      end
    end
  end
endmodule
