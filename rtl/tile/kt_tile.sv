// The crypto tile: engines, key slots and a DMA behind one AXI4-Lite port.
module kt_tile
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_key_pkg::*;
  import kt_reg_pkg::*;
  import kt_settings_pkg::*;
#(
    parameter bit         Fast      = 1'b1,
    parameter logic [7:0] Engines   = 8'hff,  // One bit for each engine_e to build.
    parameter bit         Async     = 1'b0,   // Each engine can run from a ring of its own.
    parameter bit         Dma       = 1'b1,   // Without it, a job that asks for it is unsupported.
    parameter bit         DataPorts = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input  lite_req_t lite_req_i,
    output lite_rsp_t lite_rsp_o,
    output logic      irq_o,          // A level.
    input  logic      panic_i,        // Asynchronous. Hold it for two cycles or more.
    output logic      debug_o,        // The supervisor permits a debugger.
    output logic      closed_o,       // By a full panic.
    input  logic      tests_closed_i, // No debugger, and no DRBG with a caller's seed.

    // The registers again, for a core's coupled commands. Tie the request to zero if there are none.
    input  reg_req_t       direct_req_i,
    output reg_rsp_t       direct_rsp_o,
    output view_t          direct_view_o,
    output logic     [1:0] rng_open_o,     // To the supervisor (1) and to users (0).

    // The tile's DMA.
    output read_req_t  read_req_o,
    input  read_rsp_t  read_rsp_i,
    output write_req_t write_req_o,
    input  write_rsp_t write_rsp_i,

    // Each engine's data port, if DataPorts is set.
    input  read_req_t  port_read_req_i [EngineCount],
    output read_rsp_t  port_read_rsp_o [EngineCount],
    input  write_req_t port_write_req_i[EngineCount],
    output write_rsp_t port_write_rsp_o[EngineCount]
);
  localparam int unsigned Kinds = EngineCount;
  localparam int unsigned FirstEnginePage = 2;

  logic clk, port_needs_clock, management_needs_clock, keys_busy;
  logic [Kinds-1:0] needs_clock, skipping, irqs, engine_idle, in_ready, out_valid;

  logic irq, debug, refused, panic_pin, scrubbing;
  reg_req_t port_req, bus_req, req, page_req[FirstEnginePage+Kinds];
  reg_rsp_t bus_rsp, rsp, page_rsp[FirstEnginePage+Kinds];
  refusal_t refusals[1+Kinds];

  logic [Kinds-1:0] enabled;
  logic [7:0] for_users;
  logic [63:0] purposes;
  window_t [Windows-1:0] windows;
  clock_t clocks[Kinds];
  panic_t panic;
  slot_set_t panic_slots;
  logic [Kinds-1:0][4:0] random;

  read_req_t read_req[Kinds];
  read_rsp_t read_rsp[Kinds];
  write_req_t write_req[Kinds];
  write_rsp_t write_rsp[Kinds];
  claim_req_t claim_req[Kinds];
  claim_rsp_t claim_rsp[Kinds];
  slot_read_t slot_read[Kinds];
  slot_write_t slot_write[Kinds];
  logic [Kinds-1:0] slot_read_granted, slot_write_granted;
  kt_engine_pkg::block_t slot_data;

  kt_tile_clocks #(
      .RandomBits($bits(random))
  ) shared_clocks (
      .clk_i,
      .rst_ni,
      .needed_i(direct_req_i.valid ||
 {port_needs_clock, management_needs_clock, keys_busy, needs_clock} != 0),
      .clk_o(clk),
      .panic_i,
      .panic_o(panic_pin),
      .skipping_i((skipping & needs_clock) != 0),
      .random_o(random)
  );

  kt_axil_port port (
      .clk_i(clk),
      .rst_ni,
      .lite_req_i,
      .lite_rsp_o,
      .needs_clock_o(port_needs_clock),
      .req_o(port_req),
      .rsp_i(bus_rsp)
  );

  // The port goes first, so a coupled command never overtakes a posted write.
  assign bus_req = port_req.valid ? port_req : direct_req_i;
  assign direct_rsp_o = bus_rsp;
  assign direct_view_o = '{bus_free: !port_req.valid, in_ready: in_ready, out_valid: out_valid};
  assign rng_open_o = enabled[EngineRng] && !panic.closed ? {1'b1, for_users[3'(EngineRng)]} : '0;

  // A coupled command reads its own outcome, which must not look like an interrupt meanwhile.
  assign irq_o = irq && !direct_req_i.valid;

  kt_access access (
      .for_users_i(for_users),
      .req_i(bus_req),
      .refused_o(refused),
      .req_o(req)
  );

  assign bus_rsp = refused ? refusal(ErrorPolicy) : rsp;
  assign refusals[0] = '{
          error: bus_req.valid ? bus_rsp.error : ErrorNone,
          owner: req.owner,
          write: req.write,
          address: bus_req.address
      };

  kt_reg_pages #(
      .Pages(FirstEnginePage + Kinds)
  ) pages (
      .req_i(req),
      .rsp_o(rsp),
      .page_req_o(page_req),
      .page_rsp_i(page_rsp)
  );

  kt_management #(
      .Fast(Fast),
      .Engines(Engines & ~(8'hff << Kinds)),
      .Async(Async),
      .DataPorts(DataPorts)
  ) management (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(management_needs_clock),
      .req_i(page_req[0]),
      .rsp_o(page_rsp[0]),
      .refusals_i(refusals),
      .engine_irqs_i(8'(irqs)),
      .irq_o(irq),
      .panic_pin_i(panic_pin),
      .quiet_i(engine_idle == '1 && !scrubbing),
      .panic_o(panic),
      .halted_o(closed_o),
      .panic_slots_o(panic_slots),
      .enabled_o(enabled),
      .for_users_o(for_users),
      .purposes_o(purposes),
      .windows_o(windows),
      .clocks_o(clocks),
      .debug_o(debug)
  );

  assign debug_o = debug && !tests_closed_i;

  kt_key_store #(
      .Clients(Kinds)
  ) keys (
      .clk_i,
      .rst_ni,
      .req_i(page_req[1]),
      .rsp_o(page_rsp[1]),
      .busy_o(keys_busy),
      .purposes_i(purposes & ~(64'(tests_closed_i) << PurposeSeeded)),
      .panic_i(panic),
      .panic_slots_i(panic_slots),
      .scrubbing_o(scrubbing),
      .claim_req_i(claim_req),
      .claim_rsp_o(claim_rsp),
      .read_i(slot_read),
      .read_granted_o(slot_read_granted),
      .read_data_o(slot_data),
      .write_i(slot_write),
      .write_granted_o(slot_write_granted)
  );

  kt_axi_mux #(
      .Managers(Kinds)
  ) dma (
      .clk_i(clk),
      .rst_ni,
      .read_req_i(read_req),
      .read_rsp_o(read_rsp),
      .write_req_i(write_req),
      .write_rsp_o(write_rsp),
      .read_req_o,
      .read_rsp_i,
      .write_req_o,
      .write_rsp_i
  );

  for (genvar i = 0; i < Kinds; i++) begin : g_engine
    localparam int unsigned Page = FirstEnginePage + i;

    assign skipping[i] = clocks[i].skip != 0;

    if (Engines[i]) begin : g_present
      logic engine_clk;
      kt_job_pkg::to_engine_t to_engine;
      kt_job_pkg::from_engine_t from_engine;
      kt_engine_pkg::command_t command;
      kt_engine_pkg::beat_t in;
      kt_engine_pkg::block_t out;
      refusal_t data_refusal;

      // Of the compact engines, only the hash engine would spend much time waiting for its beats.
      kt_engine_wrapper #(
          .FullRate(Fast || Dma && i == int'(EngineHash)),
          .Async(Async),
          .Dma(Dma),
          .DataPort(DataPorts)
      ) wrapper (
          .clk_i,
          .rst_ni,
          .needs_clock_o(needs_clock[i]),
          .req_i(page_req[Page]),
          .rsp_o(page_rsp[Page]),
          .irq_o(irqs[i]),
          .word_in_ready_o(in_ready[i]),
          .word_out_valid_o(out_valid[i]),
          .enabled_i(enabled[i]),
          .windows_i(windows),
          .clock_i(clocks[i]),
          .random_i(random[i]),
          .panic_i(panic),
          .engine_idle_o(engine_idle[i]),
          .refusal_o(data_refusal),
          .dma_read_req_o(read_req[i]),
          .dma_read_rsp_i(read_rsp[i]),
          .dma_write_req_o(write_req[i]),
          .dma_write_rsp_i(write_rsp[i]),
          .port_read_req_i(port_read_req_i[i]),
          .port_read_rsp_o(port_read_rsp_o[i]),
          .port_write_req_i(port_write_req_i[i]),
          .port_write_rsp_o(port_write_rsp_o[i]),
          .claim_req_o(claim_req[i]),
          .claim_rsp_i(claim_rsp[i]),
          .slot_read_o(slot_read[i]),
          .slot_read_granted_i(slot_read_granted[i]),
          .slot_data_i(slot_data),
          .slot_write_o(slot_write[i]),
          .slot_write_granted_i(slot_write_granted[i]),
          .engine_clk_o(engine_clk),
          .engine_o(to_engine),
          .engine_command_o(command),
          .engine_in_o(in),
          .engine_i(from_engine),
          .engine_out_i(out)
      );

      assign refusals[1+i] = data_refusal | refusal_t'({8'(Page), 8'b0});

      kt_engine #(
          .Kind(engine_e'(i)),
          .Fast(Fast)
      ) engine (
          .clk_i(engine_clk),
          .rst_ni,
          .control_i(to_engine),
          .command_i(command),
          .in_i(in),
          .control_o(from_engine),
          .out_o(out)
      );
    end else begin : g_absent
      logic unused_wires;

      assign unused_wires = ^{enabled[i], random[i], slot_read_granted[i], slot_write_granted[i]};

      // Its status reads as the outcome of a job that it cannot do.
      assign page_rsp[Page] = '{error: ErrorNone, data: 32'(ErrorUnsupported)};
      assign {needs_clock[i], irqs[i], claim_req[i], slot_read[i], slot_write[i]} = '0;
      assign {refusals[1+i], port_read_rsp_o[i], port_write_rsp_o[i]} = '0;
      assign {engine_idle[i], in_ready[i], out_valid[i]} = 3'b100;
      assign read_req[i] = '{r_ready: 1'b1, default: '0};
      assign write_req[i] = '{b_ready: 1'b1, default: '0};
    end
  end
endmodule
