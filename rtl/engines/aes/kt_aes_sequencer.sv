// Walks a job through its steps. A step says what it needs, and fires in a cycle in which it has
// all of it. The datapath acts on step_o when fire_o is high.
module kt_aes_sequencer
  import kt_codes_pkg::*;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic start_i,
    input logic abort_i,
    input logic advance_i,

    input job_t job_i,

    // The input register.
    input  logic chunk_valid_i,
    input  logic chunk_last_i,
    input  logic chunk_partial_i,
    input  logic before_partial_i,
    output logic take_o,

    // The cipher and the authentication queue.
    input  logic   may_cipher_i,
    output logic   cipher_o,
    output route_t route_o,
    output logic   expand_o,
    output logic   tweak_key_o,      // expand_o is for XTS's second key.
    output logic   inverse_o,
    input  logic   leaving_i,
    input  logic   chain_settled_i,
    input  logic   may_queue_i,
    output logic   queue_o,
    input  logic   drained_i,        // Neither holds a block.

    // What the datapath finds.
    input error_e command_error_i,
    input error_e ledger_error_i,
    input logic   keys_equal_i,
    input logic   payload_fits_i,
    input logic   carry_remains_i,
    input logic   tag_matches_i,

    output step_e        step_o,
    output logic   [2:0] index_o,  // How often this step has fired.
    output logic         fire_o,
    output logic         clear_o,  // Between jobs, every register is overwritten with zeros.
    output error_e       error_o
);
  logic ccm, cmac, gcm, xts, deciphers, unused_job;

  assign unused_job = ^job_i;
  assign ccm = job_i.mode == PurposeAesCcm;
  assign cmac = job_i.mode == PurposeAesCmac;
  assign gcm = job_i.mode == PurposeAesGcm;
  assign xts = job_i.mode == PurposeAesXts;
  assign deciphers = job_i.decrypt && (xts || job_i.mode inside {PurposeAesEcb, PurposeAesCbc});

  // Where a job goes next, past the steps that it skips.
  step_e opening, body, closing, tagging;

  always_comb begin
    if (job_i.resume) opening = StepRestore;
    else if (cmac || job_i.mode == PurposeAesEcb) opening = StepAccount;
    else if (ccm && job_i.suspend) opening = StepTotals;
    else opening = job_i.hashed_iv ? StepHashIv : StepIv;

    if (job_i.tag_bytes == 0) tagging = StepDrain;
    else tagging = job_i.decrypt && !xts ? StepCheckTag : StepWriteTag;

    if (job_i.suspend) closing = StepSave;
    else closing = gcm || (cmac && !job_i.has_data) ? StepClose : tagging;

    body = job_i.has_data ? StepData : closing;
  end

  // Whether the result of a data block becomes the chaining value.
  logic feeds_back;

  always_comb begin
    case (job_i.mode)
      PurposeAesCbc, PurposeAesCfb: feeds_back = !job_i.decrypt;
      PurposeAesOfb: feeds_back = 1'b1;
      PurposeAesXts: feeds_back = before_partial_i;
      default: feeds_back = 1'b0;
    endcase
  end

  logic reads, ciphers, queues, ready;
  step_e next, step_d;
  error_e fault;

  always_comb begin
    {reads, ciphers, queues} = '0;
    ready = 1'b1;
    route_o = '0;
    fault = ErrorNone;
    next = step_o;

    case (step_o)
      StepIdle: if (start_i) next = StepCheck;
      StepCheck: begin
        fault = command_error_i;
        next = StepKey;
      end
      StepKey: begin
        reads = 1'b1;
        if (chunk_last_i) next = StepExpand;
      end
      StepExpand: begin
        if (xts && keys_equal_i) fault = ErrorWeakKey;
        next = gcm || cmac ? StepSubkey : opening;
      end
      StepSubkey: begin
        ciphers = 1'b1;
        route_o.sink = SinkSubkey;
        next = opening;
      end
      StepRestore: begin
        reads = 1'b1;
        if (chunk_last_i) next = StepAccount;
      end
      StepTotals: begin
        reads = 1'b1;
        next = StepIv;
      end
      StepIv: begin
        reads = 1'b1;
        next = ccm ? StepHeader : gcm ? StepTagMask : xts ? StepTweak : StepAccount;
      end
      StepHashIv: begin
        {reads, queues} = '1;
        if (chunk_last_i) next = StepHashIvLength;
      end
      StepHashIvLength: begin
        queues = 1'b1;
        next = StepTakeHash;
      end
      StepTakeHash: begin
        ready = drained_i;
        next = StepTagMask;
      end
      StepHeader: begin
        queues = 1'b1;
        if (!payload_fits_i) fault = ErrorLimit;
        next = StepTagMask;
      end
      StepTagMask: begin
        ciphers = 1'b1;
        route_o.sink = SinkTagMask;
        next = StepAccount;
      end
      StepTweak: begin
        ciphers = 1'b1;
        next = StepRekey;
      end
      StepRekey: begin
        ready = leaving_i;
        next = StepAccount;
      end
      StepAccount: begin
        fault = ledger_error_i;
        next = job_i.has_aad ? StepAad : body;
      end
      StepAad: begin
        {reads, queues} = '1;
        if (chunk_last_i) next = ccm && carry_remains_i ? StepAadCarry : body;
      end
      StepAadCarry: begin
        queues = 1'b1;
        next = body;
      end
      StepData: begin
        {reads, ciphers, queues} = {1'b1, !cmac, cmac};
        if (xts && chunk_partial_i) ready = chain_settled_i;
        route_o.sink = feeds_back ? SinkChain : SinkNone;
        route_o.emit = !(xts && before_partial_i);
        route_o.authenticate = ccm || gcm;
        if (chunk_last_i) next = closing;
      end
      StepClose: begin
        queues = 1'b1;
        ready = drained_i;
        next = tagging;
      end
      StepWriteTag: begin
        ready = drained_i;
        next = StepDrain;
      end
      StepCheckTag: begin
        reads = 1'b1;
        ready = drained_i;
        if (!tag_matches_i) fault = ErrorTag;
        next = StepDone;
      end
      StepSave: begin
        ready = drained_i;
        if (index_o == SavedNotes) next = StepDrain;
      end
      StepDrain: begin
        ready = drained_i;
        next = StepDone;
      end
      default: next = StepIdle;
    endcase
  end

  assign fire_o = advance_i && ready && (!reads || chunk_valid_i) && (!ciphers || may_cipher_i) &&
      (!queues || may_queue_i);
  assign take_o = fire_o && reads;
  assign cipher_o = fire_o && ciphers;
  assign queue_o = fire_o && queues;
  assign expand_o = fire_o && step_o inside {StepExpand, StepRekey};
  assign tweak_key_o = step_o == StepExpand && xts && !job_i.resume;

  always_comb begin
    step_d = step_o;
    if (fire_o) step_d = fault == ErrorNone ? next : StepDone;
    if (abort_i && step_d != StepIdle) step_d = StepAborted;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_o <= StepIdle;
      index_o <= '0;
      clear_o <= 1'b1;
      inverse_o <= 1'b0;
      error_o <= ErrorNone;
    end else begin
      step_o <= step_d;
      clear_o <= step_d inside {StepIdle, StepDone, StepAborted};
      if (fire_o) begin
        index_o <= next == step_o && !clear_o ? index_o + 1'b1 : '0;
        error_o <= fault;
      end
      if (expand_o) inverse_o <= deciphers && !tweak_key_o;
    end
  end
endmodule
