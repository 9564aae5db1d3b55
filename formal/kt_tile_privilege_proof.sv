// A user's access changes neither the tile's management, nor a job that a higher rank has set up.
module kt_tile_privilege_proof
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
(
    input  logic     clk_i,
    input  reg_req_t req_i,
    input  logic     ending_i,
    output logic     covered_o
);
  logic rst_ni, start, abort, word_in, word_out, busy_q, ended, debug;
  reg_req_t req, page_req[3];
  reg_rsp_t page_rsp[3];
  logic [7:0] for_users;
  kt_job_pkg::job_t job, job_q;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_access access (
      .for_users_i(for_users),
      .req_i,
      .refused_o(),
      .req_o(req)
  );

  kt_reg_pages #(
      .Pages(3)
  ) pages (
      .req_i(req),
      .rsp_o(),
      .page_req_o(page_req),
      .page_rsp_i(page_rsp)
  );

  kt_management management (
      .clk_i,
      .rst_ni,
      .needs_clock_o(),
      .req_i(page_req[0]),
      .rsp_o(page_rsp[0]),
      .refusals_i('{default: kt_settings_pkg::refusal_t'(0)}),
      .engine_irqs_i('0),
      .irq_o(),
      .panic_pin_i(1'b0),
      .quiet_i(1'b1),
      .panic_o(),
      .panic_slots_o(),
      .enabled_o(),
      .for_users_o(for_users),
      .purposes_o(),
      .windows_o(),
      .clocks_o(),
      .halted_o(),
      .debug_o(debug)
  );

  assign page_rsp[1] = '0;

  kt_job_port port (
      .clk_i,
      .rst_ni,
      .req_i(page_req[2]),
      .rsp_o(page_rsp[2]),
      .irq_o(),
      .job_o(job),
      .start_o(start),
      .abort_o(abort),
      .busy_i(busy_q),
      .granted_i(1'b0),
      .verdict_i('0),
      .took_i(1'b0),
      .gave_i(1'b0),
      .ended_i(ended),
      .error_i(ErrorNone),
      .word_in_o(word_in),
      .in_ready_i(1'b1),
      .out_valid_i(1'b1),
      .word_out_i('1),
      .word_out_o(word_out)
  );

  assign ended = busy_q && ending_i && !abort;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_q <= 1'b0;
    else busy_q <= start || abort || busy_q && !ended;
  end

  logic by_user, held_above, guarded_q = 1'b0;

  assign by_user = rst_ni && req_i.valid && (req_i.owner == OwnerUser || req_i.address[15]);
  assign held_above = port.holder.held_q && job.owner != OwnerUser;

  always_ff @(posedge clk_i) {guarded_q, job_q} <= {by_user && held_above && !ended, job};

  always_comb begin
    // Only an access to its page changes the management's registers, or reads them.
    if (by_user) assert (!page_req[0].valid);
    if (by_user && held_above) begin
      assert (!start && !abort && !word_in && !word_out);
      if (page_req[2].valid && req.address[7:2] == 5) assert (page_rsp[2].data == 0);
    end
    if (guarded_q) assert (job == job_q && port.holder.held_q);
  end

  assign covered_o = by_user && held_above && busy_q && page_req[2].valid && req.write;
endmodule
