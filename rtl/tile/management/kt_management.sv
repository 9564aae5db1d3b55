// The tile's configuration under its seal, its panic, its interrupt and its log.
module kt_management
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
  import kt_settings_pkg::*;
#(
    parameter bit         Fast      = 1'b1,
    parameter logic [7:0] Engines   = 8'hff,
    parameter bit         Async     = 1'b0,
    parameter bit         DataPorts = 1'b0
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,

    input  refusal_t       refusals_i   [1+EngineCount],
    input  logic     [7:0] engine_irqs_i,
    output logic           irq_o,

    input  logic                  panic_pin_i,   // Synchronous to clk_i.
    input  logic                  quiet_i,
    output panic_t                panic_o,
    output logic                  halted_o,      // By a full panic.
    output kt_key_pkg::slot_set_t panic_slots_o,

    output logic    [EngineCount-1:0] enabled_o,
    output logic    [            7:0] for_users_o,
    output logic    [           63:0] purposes_o,
    output window_t [    Windows-1:0] windows_o,
    output clock_t                    clocks_o   [EngineCount],
    output logic                      debug_o
);
  localparam logic [15:0] OnceAddress = 16'h94, FirstClockAddress = 16'hc0;

  kt_tile_regs_pkg::kt_tile_regs__in_t hw_in;
  kt_tile_regs_pkg::kt_tile_regs__out_t hw_out;
  reg_rsp_t regs_rsp;
  error_e objection, last_error_q;
  logic unsealed_q, once_q, frozen_q, pin_q, pin_rose, unsealing, right_value, more;
  logic clock_works;
  logic [1:0] misses_q;
  refusal_t logged, refusals[2+EngineCount];

  // A clock setting that this tile cannot carry out is refused, so nobody relies on it in vain.
  function automatic logic can_clock(logic ring, logic [1:0] divide, logic [2:0] skip);
    return (Async || !ring) && skip <= 5 && (kt_tech_pkg::GatesClocks || {divide, skip} == 0);
  endfunction

  assign clock_works = can_clock(req_i.data[0], req_i.data[5:4], req_i.data[10:8]);

  always_comb begin
    objection = ErrorNone;
    if (req_i.write && req_i.address[7]) begin
      if (req_i.address >= FirstClockAddress && !clock_works) objection = ErrorUnsupported;
      if (!unsealed_q || frozen_q) objection = ErrorSealed;
      if (once_q && req_i.address[15:2] == OnceAddress[15:2]) objection = ErrorSealed;
      if (halted_o) objection = ErrorPanic;
    end
  end

  kt_tile_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(only_if(req_i, objection == ErrorNone)),
      .rsp_o(regs_rsp),
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign unsealing = hw_out.unseal.value.swmod;
  assign right_value = req_i.data == hw_out.unseal_value.value.value && misses_q != 3;

  always_comb begin
    if (objection != ErrorNone) rsp_o = refusal(objection);
    else if (unsealing && !right_value) rsp_o = refusal(ErrorSealed);
    else rsp_o = regs_rsp;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {unsealed_q, once_q, frozen_q, pin_q, misses_q, for_users_o} <= '0;
      last_error_q <= ErrorNone;
    end else begin
      pin_q <= panic_pin_i;
      // A copy, or Verilator sees a loop from hw_out through kt_access back to hw_out.
      for_users_o <= hw_out.engines.for_users.value;
      if (req_i.valid && req_i.write) last_error_q <= rsp_o.error;
      if (hw_out.once.debug.swmod) {once_q, frozen_q} <= {1'b1, req_i.data[2]};
      if (hw_out.seal.now.swmod) unsealed_q <= 1'b0;
      if (unsealing) begin
        unsealed_q <= right_value;
        misses_q <= right_value ? '0 : misses_q + 2'(misses_q != 3);
      end
    end
  end

  logic partial, full, has_entry;

  assign pin_rose = panic_pin_i && !pin_q;
  assign partial = hw_out.panic.partial.value || pin_rose && hw_out.once.mild_pin.value;
  assign full = hw_out.panic.full.value || pin_rose && !hw_out.once.mild_pin.value;
  assign panic_slots_o = halted_o ? '1 : hw_out.panic_slots.slots.value;
  assign needs_clock_o = partial || full || panic_o.flushing;

  kt_panic panic (
      .clk_i,
      .rst_ni,
      .partial_i(partial),
      .full_i(full),
      .hold_i(panic_pin_i),
      .quiet_i,
      .panic_o,
      .halted_o
  );

  always_comb begin
    refusals[0] = '0;
    if (panic_o.strike) refusals[0].error = ErrorPanic;
    for (int i = 0; i <= EngineCount; i++) refusals[1+i] = refusals_i[i];
  end

  kt_error_log #(
      .Sources(2 + EngineCount)
  ) log (
      .clk_i,
      .rst_ni,
      .refusals_i(refusals),
      .read_i(hw_out.error_log.error.swacc),
      .first_o(logged),
      .more_o(more)
  );

  assign has_entry = logged.error != ErrorNone;
  assign irq_o = ({has_entry, engine_irqs_i} & hw_out.irq_enable.sources.value) != 0;
  assign enabled_o = hw_out.engines.enabled.value[EngineCount-1:0];
  assign purposes_o = {hw_out.purposes[1].allowed.value, hw_out.purposes[0].allowed.value};
  assign debug_o = hw_out.once.debug.value;

  for (genvar i = 0; i < Windows; i++) begin : g_window
    assign windows_o[i] = '{
            first: hw_out.window[i].first.page.value,
            last: hw_out.window[i].last.page.value,
            read: hw_out.window[i].first.read.value,
            write: hw_out.window[i].first.write.value,
            for_users: hw_out.window[i].first.for_users.value
        };
  end

  for (genvar i = 0; i < EngineCount; i++) begin : g_clock
    assign clocks_o[i] = '{
            ring: hw_out.clock[i].ring.value,
            divide: hw_out.clock[i].divide.value,
            skip: hw_out.clock[i].skip.value
        };
  end

  always_comb begin
    hw_in.capability.engines.next = Engines;
    hw_in.capability.slots.next = 8'(kt_key_pkg::Slots);
    hw_in.capability.fast.next = Fast;
    hw_in.capability.pacing.next = kt_tech_pkg::GatesClocks;
    hw_in.capability.rings.next = Async;
    hw_in.capability.data_ports.next = DataPorts;
    hw_in.irq_pending.engines.next = engine_irqs_i;
    hw_in.irq_pending.log.next = has_entry;
    hw_in.error_log.error.next = logged.error;
    hw_in.error_log.owner.next = logged.owner;
    hw_in.error_log.write.next = logged.write;
    hw_in.error_log.more.next = more;
    hw_in.error_log.address.next = logged.address;
    hw_in.state.error.next = last_error_q;
    hw_in.state.unsealed.next = unsealed_q;
    hw_in.state.flushing.next = needs_clock_o;
    hw_in.state.halted.next = halted_o;
  end
endmodule
