// What the tile has, its interrupt, and the log of refused accesses.
module kt_management
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
#(
    parameter bit         Fast    = 1'b1,
    parameter logic [7:0] Engines = 8'hff
) (
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,

    input reg_req_t any_req_i,   // Every access to the tile ...
    input error_e   any_error_i, // ... and its answer.

    input  logic [7:0] engine_irqs_i,
    output logic       irq_o
);
  typedef struct packed {
    error_e error;
    owner_e owner;
    logic write;
    logic more;
    logic [15:0] address;
  } entry_t;

  kt_tile_regs_pkg::kt_tile_regs__in_t hw_in;
  kt_tile_regs_pkg::kt_tile_regs__out_t hw_out;
  entry_t log_q;
  logic logged;

  kt_tile_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign logged = log_q.error != ErrorNone;
  assign irq_o = ({logged, engine_irqs_i} & hw_out.irq_enable.sources.value) != 0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      log_q <= '0;
    end else if (any_req_i.valid && any_error_i != ErrorNone) begin
      if (logged) log_q.more <= 1'b1;
      else log_q <= '{any_error_i, any_req_i.owner, any_req_i.write, 1'b0, any_req_i.address};
    end else if (hw_out.error_log.error.swacc) begin
      log_q <= '0;
    end
  end

  always_comb begin
    hw_in.capability.engines.next = Engines;
    hw_in.capability.slots.next = 8'(kt_key_pkg::Slots);
    hw_in.capability.fast.next = Fast;
    hw_in.irq_pending.engines.next = engine_irqs_i;
    hw_in.irq_pending.log.next = logged;
    hw_in.error_log.error.next = log_q.error;
    hw_in.error_log.owner.next = 2'(log_q.owner);
    hw_in.error_log.write.next = log_q.write;
    hw_in.error_log.more.next = log_q.more;
    hw_in.error_log.address.next = log_q.address;
  end
endmodule
