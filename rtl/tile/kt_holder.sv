// Lends a block to one owner, from that owner's first access until they have read the outcome.
//
// Register writes are posted, so their refusal reaches nobody. Once an owner has been refused,
// all of their set-up is refused until they read the status and learn of it. Work is therefore
// never half set up, and nobody takes another's outcome for their own.
module kt_holder
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
#(
    parameter bit KeepsOutcome = 1'b1  // Until it is read, even its owner can set nothing up.
) (
    input logic clk_i,
    input logic rst_ni,

    // It stands in front of the block's registers. Those that set work up fill the page's upper half.
    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,
    output reg_req_t regs_req_o,
    input  reg_rsp_t regs_rsp_i,

    input  logic control_i,  // The access writes CONTROL, where bit 0 aborts ...
    output logic aborted_o,  // ... unless the holder has a higher rank. It takes the block over.
    input  logic private_i,  // The access is for the holder alone.
    input  logic report_i,   // The access reads the status ...
    output logic may_see_o,  // ... which must say "busy" and no more unless this is high.

    input  logic   busy_i,    // The holder's work is under way and its set-up must not change.
    input  logic   ended_i,   // One cycle: the work has an outcome.
    output owner_e holder_o,
    output logic   unread_o   // The outcome waits to be read.
);
  owner_e caller;
  logic held_q, holds, occupied, set_up, may_set_up, aborting;
  logic [2**$bits(owner_e)-1:0] refused_q;

  assign caller = req_i.owner;
  assign set_up = req_i.valid && req_i.address[7];
  assign aborting = control_i && req_i.data[0];

  assign holds = caller == holder_o;
  assign occupied = busy_i || KeepsOutcome && unread_o;
  assign may_set_up = (holds || !held_q) && !occupied && !refused_q[caller];
  assign aborted_o = aborting && (caller >= holder_o || !held_q);
  assign may_see_o = holds && !refused_q[caller];
  assign regs_req_o = only_if(req_i, !set_up || may_set_up);

  always_comb begin
    if (set_up && !may_set_up) rsp_o = refusal(ErrorBusy);
    else if (aborting && !aborted_o || private_i && !may_see_o) rsp_o = refusal(ErrorPolicy);
    else rsp_o = regs_rsp_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_q <= 1'b0;
      holder_o <= OwnerSupervisor;
      refused_q <= '0;
      unread_o <= 1'b0;
    end else begin
      if (report_i) refused_q[caller] <= 1'b0;
      if (report_i && may_see_o && unread_o) {held_q, unread_o} <= '0;
      if (ended_i) unread_o <= 1'b1;

      if (set_up && !may_set_up) refused_q[caller] <= 1'b1;
      if (aborted_o && held_q && !holds) refused_q[holder_o] <= 1'b1;
      if (set_up && may_set_up || aborted_o) begin
        held_q <= 1'b1;
        holder_o <= caller;
        if (!busy_i) unread_o <= 1'b0;
      end
    end
  end
endmodule
