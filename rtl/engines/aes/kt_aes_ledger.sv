// Follows a message's lengths across its parts, and finds the faults that depend on earlier parts.
// It counts down, from the mode's limit or from the totals that CCM declares.
module kt_aes_ledger
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input job_t         job_i,
    input step_e        step_i,
    input logic   [2:0] index_i,
    input logic         fire_i,
    input block_t       data_i,

    output lengths_t  left_o,      // After StepAccount, without this job's bytes.
    output lengths_t  gcm_used_o,
    output progress_t progress_o,
    output error_e    error_o      // In StepAccount.
);
  // SP 800-38D, 5.2.1.1 and SP 800-38E, section 4.
  localparam lengths_t GcmLimits = '{aad: 2 ** 61 - 1, data: 2 ** 36 - 32};
  localparam lengths_t XtsLimits = '{aad: 0, data: 2 ** 24};

  lengths_t after;
  logic aad_exceeded, data_exceeded, partial_aad, ccm_mismatch, unused_job;

  assign unused_job = ^job_i;
  assign {aad_exceeded, after.aad} = 65'(left_o.aad) - 65'(job_i.aad_bytes);
  assign {data_exceeded, after.data} = 65'(left_o.data) - 65'(job_i.data_bytes);
  assign partial_aad = job_i.aad_bytes[3:0] != 0;

  always_comb begin
    logic aad_must_end;
    aad_must_end = partial_aad || job_i.has_data || !job_i.suspend;
    ccm_mismatch = aad_exceeded || data_exceeded;
    if (aad_must_end && left_o.aad != 64'(job_i.aad_bytes)) ccm_mismatch = 1'b1;
    if (!job_i.suspend && left_o.data != 64'(job_i.data_bytes)) ccm_mismatch = 1'b1;
  end

  always_comb begin
    error_o = ErrorNone;
    case (job_i.mode)
      PurposeAesGcm, PurposeAesXts: if (aad_exceeded || data_exceeded) error_o = ErrorLimit;
      PurposeAesCcm: begin
        if (ccm_mismatch) error_o = ErrorLength;
        if (!job_i.suspend && job_i.tag_bytes != progress_o.tag_bytes) error_o = ErrorTagLength;
      end
      // The last block of a message is treated apart, so it must come with the final part.
      PurposeAesCmac: begin
        if (!job_i.suspend && !job_i.has_data && progress_o.past_aad) error_o = ErrorLength;
      end
      default: ;
    endcase
    if (progress_o.mode != job_i.mode) error_o = ErrorSequence;
    if (progress_o.past_aad && job_i.has_aad) error_o = ErrorSequence;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      left_o <= '0;
      progress_o <= '0;
    end else if (fire_i) begin
      case (step_i)
        StepCheck: begin
          progress_o <= '{mode: job_i.mode, past_aad: 1'b0, tag_bytes: job_i.tag_bytes};
          if (job_i.mode == PurposeAesGcm) left_o <= GcmLimits;
          else if (job_i.mode == PurposeAesXts) left_o <= XtsLimits;
          else left_o <= '{aad: 64'(job_i.aad_bytes), data: 64'(job_i.data_bytes)};
        end
        StepTotals: left_o <= data_i;
        StepRestore: begin
          if (index_i == SavedLengths) left_o <= data_i;
          if (index_i == SavedNotes) progress_o <= data_i[$bits(progress_t)-1:0];
        end
        StepAccount: begin
          left_o <= after;
          if (partial_aad || job_i.has_data) progress_o.past_aad <= 1'b1;
        end
        default: ;
      endcase
    end
  end

  assign gcm_used_o = '{aad: GcmLimits.aad - left_o.aad, data: GcmLimits.data - left_o.data};
endmodule
