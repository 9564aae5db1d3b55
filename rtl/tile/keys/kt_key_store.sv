// The key slots: their RAM, their policies, and the turns that the engines' wrappers take at both.
module kt_key_store
  import kt_key_pkg::*;
#(
    parameter int unsigned Clients = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 busy_o,

    input  logic                    [63:0] purposes_i,
    input  kt_settings_pkg::panic_t        panic_i,
    input  slot_set_t                      panic_slots_i,
    output logic                           scrubbing_o,

    input  claim_req_t claim_req_i[Clients],
    output claim_rsp_t claim_rsp_o[Clients],

    input slot_read_t read_i[Clients],
    output logic [Clients-1:0] read_granted_o,
    output kt_engine_pkg::block_t read_data_o,  // In the cycle after the grant, and no longer.
    input slot_write_t write_i[Clients],
    output logic [Clients-1:0] write_granted_o
);
  localparam int unsigned IndexBits = Clients > 1 ? $clog2(Clients) : 1;

  logic clk, asked, scrub_ready, port_deciding, too_soon, judged, granted;
  logic [Clients-1:0] claiming, reading, writing;
  logic [IndexBits-1:0] claimant, reader, writer;
  slot_entry_t entries[Slots];
  slot_set_t empty, in_use, commit, discard, port_open, port_commit, port_discard, lock;
  policy_t port_policy, sink_policy;
  claim_t claim;
  verdict_t verdict;
  slot_row_t scrub;
  slot_read_t port_read, read;
  slot_write_t port_write, write;
  logic [15:0] port_strobe;

  always_comb begin
    {in_use, commit, discard} = '0;
    for (int i = 0; i < Clients; i++) begin
      in_use |= claim_req_i[i].in_use;
      commit |= claim_req_i[i].commit;
      discard |= claim_req_i[i].discard;
    end
  end

  for (genvar i = 0; i < Clients; i++) begin : g_client
    assign claiming[i] = claim_req_i[i].claiming;
    assign reading[i] = read_i[i].valid;
    assign writing[i] = write_i[i].valid;
    assign claim_rsp_o[i] = '{judged: judged && claimant == i, verdict: verdict};
    assign read_granted_o[i] = !port_read.valid && reader == i;
    assign write_granted_o[i] = !port_write.valid && writer == i;
  end

  assign asked = {claiming, reading, writing, commit, discard} != 0;

  kt_clock_gate gate (
      .clk_i,
      .enable_i(req_i.valid || busy_o || panic_i.flushing || asked),
      .clk_o(clk)
  );

  kt_key_port port (
      .clk_i(clk),
      .rst_ni,
      .req_i,
      .rsp_o,
      .busy_o,
      .closed_i(panic_i.closed),
      .entries_i(entries),
      .empty_i(empty),
      .in_use_i(in_use),
      .scrubbing_i(scrubbing_o),
      .deciding_o(port_deciding),
      .open_o(port_open),
      .policy_o(port_policy),
      .commit_o(port_commit),
      .discard_o(port_discard),
      .lock_o(lock),
      .read_o(port_read),
      .read_data_i(read_data_o),
      .write_o(port_write),
      .write_strobe_o(port_strobe)
  );

  // One claim is judged at a time, so two jobs never get the same slot.
  kt_arbiter #(
      .Count(Clients)
  ) claims (
      .clk_i(clk),
      .rst_ni,
      .request_i(claiming),
      .winner_o(claimant),
      .done_i(1'b1)
  );

  assign claim = claim_req_i[claimant].claim;
  assign judged = claiming != 0 && !port_deciding && !too_soon;
  assign granted = judged && verdict.error == kt_codes_pkg::ErrorNone;

  kt_key_rules rules (
      .claim_i(claim),
      .entries_i(entries),
      .purposes_i,
      .too_soon_o(too_soon),
      .verdict_o(verdict),
      .sink_o(sink_policy)
  );

  kt_key_table slots (
      .clk_i(clk),
      .rst_ni,
      .open_i(port_open | only(claim.slots.sink, granted && claim.to_sink != 0)),
      .policy_i(port_deciding ? port_policy : sink_policy),
      .reserve_i(only(claim.slots.token, granted && claim.from_token != 0)),
      .commit_i(commit | port_commit),
      .discard_i(discard | port_discard),
      .lock_i(lock),
      .panic_i(panic_i.strike),
      .panic_slots_i,
      .entries_o(entries),
      .empty_o(empty),
      .scrub_valid_o(scrubbing_o),
      .scrub_o(scrub),
      .scrub_ready_i(scrub_ready)
  );

  kt_arbiter #(
      .Count(Clients)
  ) reads (
      .clk_i(clk),
      .rst_ni,
      .request_i(reading),
      .winner_o(reader),
      .done_i(!port_read.valid)
  );

  kt_arbiter #(
      .Count(Clients)
  ) writes (
      .clk_i(clk),
      .rst_ni,
      .request_i(writing),
      .winner_o(writer),
      .done_i(!port_write.valid)
  );

  // Reading a row that is already zero also overwrites the RAM's output.
  always_comb begin
    if (port_read.valid) read = port_read;
    else if (reading != 0) read = read_i[reader];
    else read = '{valid: scrubbing_o && scrub.row != 0, at: '{slot: scrub.slot, row: '0}};
  end

  assign scrub_ready = !port_write.valid && writing == 0;

  always_comb begin
    if (port_write.valid) write = port_write;
    else if (writing != 0) write = write_i[writer];
    else write = '{valid: scrubbing_o, at: scrub, data: '0};
  end

  kt_ram #(
      .Bytes(16),
      .Rows(Slots * SlotBytes / 16)
  ) ram (
      .clk_i(clk),
      .read_i(read.valid),
      .read_row_i(read.at),
      .read_data_o,
      .write_i(write.valid),
      .write_row_i(write.at),
      .write_strobe_i(port_write.valid ? port_strobe : '1),
      .write_data_i(write.data)
  );
endmodule
