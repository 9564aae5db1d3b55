// The AES engine: nine modes, three key sizes, both directions. kt_engine_pkg describes the ports,
// kt_aes_pkg the operands, and docs/aes.md the whole.
module kt_aes
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_pkg::*;
#(
    parameter bit Fast = 1'b1  // One block per cycle, not one round.
) (
    input logic clk_i,
    input logic rst_ni,

    input logic     start_i,
    input command_t command_i,
    input logic     abort_i,

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  beat_t in_i,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o,

    output logic   done_o,
    output error_e error_o,
    output logic   busy_o
);
  // The job and the step that it has reached.
  job_t job;
  step_e step;
  logic [2:0] index;
  logic fire, clear, advance;

  // The current beat.
  chunk_t chunk;
  logic chunk_valid, take;

  // Into the cipher.
  logic [255:0] key;
  logic expand, tweak_key, inverse;
  logic may_cipher, step_ciphers, mac_turn, cipher_ready, cipher_valid, cipher_idle;
  route_t step_route, route;
  block_t block;
  ticket_t ticket;

  // Out of the cipher.
  logic leaving;
  block_t ciphered, result;
  ticket_t leaving_ticket;
  route_t leaving_route;

  // Authentication.
  logic may_queue, step_queues, queue_empty, hash_step, hash_last;
  block_t queued, ccm_counter, ccm_block;
  lengths_t gcm_lengths;

  // The message's state, which a context saves.
  block_t chain, hash, counter, tag_mask, digest, saved[ContextBytes/16];
  lengths_t left;
  notes_t notes;

  // Findings.
  error_e command_error, ledger_error;
  logic keys_equal, payload_fits, carry_remains, chain_settled, tag_matches;

  assign busy_o = step != StepIdle;
  assign done_o = step == StepDone && !abort_i;
  assign leaving_route = leaving ? leaving_ticket.route : '0;

  // GCM leaves the chain at zero, and the other modes the hash.
  assign digest = chain | hash;

  assign saved[SavedChain] = digest;
  assign saved[SavedCounter] = counter;
  assign saved[SavedTagMask] = tag_mask;
  assign saved[SavedLengths] = left;
  assign saved[SavedNotes] = 128'(notes);

  kt_aes_decoder u_decoder (
      .clk_i,
      .start_i,
      .command_i,
      .job_o(job),
      .error_o(command_error)
  );

  kt_aes_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .start_i,
      .abort_i,
      .advance_i(advance),
      .job_i(job),
      .chunk_valid_i(chunk_valid),
      .chunk_last_i(chunk.last),
      .chunk_partial_i(chunk.bytes < 16),
      .before_partial_i(chunk.before_partial),
      .take_o(take),
      .may_cipher_i(may_cipher),
      .cipher_o(step_ciphers),
      .route_o(step_route),
      .expand_o(expand),
      .tweak_key_o(tweak_key),
      .inverse_o(inverse),
      .leaving_i(leaving),
      .chain_settled_i(chain_settled),
      .may_queue_i(may_queue),
      .queue_o(step_queues),
      .drained_i(cipher_idle && queue_empty),
      .command_error_i(command_error),
      .ledger_error_i(ledger_error),
      .keys_equal_i(keys_equal),
      .payload_fits_i(payload_fits),
      .carry_remains_i(carry_remains),
      .tag_matches_i(tag_matches),
      .step_o(step),
      .index_o(index),
      .fire_o(fire),
      .clear_o(clear),
      .error_o
  );

  kt_aes_scheduler #(
      .Fast(Fast)
  ) u_scheduler (
      .clk_i,
      .clear_i(clear),
      .advance_i(advance),
      .gcm_i(job.mode == PurposeAesGcm),
      .step_route_i(step_route),
      .may_cipher_o(may_cipher),
      .cipher_i(step_ciphers),
      .may_queue_o(may_queue),
      .queue_i(step_queues),
      .chain_settled_o(chain_settled),
      .queue_empty_o(queue_empty),
      .cipher_ready_i(cipher_ready),
      .cipher_valid_o(cipher_valid),
      .mac_turn_o(mac_turn),
      .route_o(route),
      .leaving_sink_i(leaving_route.sink),
      .leaving_authenticate_i(leaving_route.authenticate),
      .hash_o(hash_step),
      .hash_last_i(hash_last)
  );

  kt_aes_ledger u_ledger (
      .clk_i,
      .clear_i(clear),
      .job_i(job),
      .step_i(step),
      .index_i(index),
      .fire_i(fire),
      .data_i(chunk.data),
      .left_o(left),
      .gcm_used_o(gcm_lengths),
      .progress_o(notes.progress),
      .error_o(ledger_error)
  );

  kt_aes_input u_input (
      .clk_i,
      .clear_i(clear),
      .in_valid_i,
      .in_ready_o,
      .in_i,
      .valid_o(chunk_valid),
      .take_i(take),
      .chunk_o(chunk)
  );

  kt_aes_key_buffer u_key (
      .clk_i,
      .clear_i(clear),
      .write_i(fire && step == StepKey),
      .index_i(index[1:0]),
      .data_i(chunk.data),
      .short_i(job.key_size == kt_aes_cipher_pkg::Key128),
      .second_i(tweak_key),
      .key_o(key),
      .equal_o(keys_equal)
  );

  kt_aes_modes u_modes (
      .clk_i,
      .clear_i(clear),
      .advance_i(advance),
      .mode_i(job.mode),
      .decrypt_i(job.decrypt),
      .step_i(step),
      .index_i(index),
      .fire_i(fire),
      .chunk_i(chunk),
      .mac_turn_i(mac_turn),
      .queued_i(queued),
      .hash_i(hash),
      .ccm_counter_i(ccm_counter),
      .route_i(route),
      .block_o(block),
      .ticket_o(ticket),
      .sink_i(leaving_route.sink),
      .ciphered_i(ciphered),
      .mask_i(leaving_ticket.mask),
      .bytes_i(leaving_ticket.bytes),
      .result_o(result),
      .chain_o(chain),
      .counter_o(counter)
  );

  kt_aes_cipher #(
      .Fast(Fast),
      .ticket_t(ticket_t)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .clear_i(clear),
      .advance_i(advance),
      .expand_i(expand),
      .key_i(key),
      .size_i(job.key_size),
      .inverse_i(inverse),
      .ready_o(cipher_ready),
      .valid_i(cipher_valid),
      .block_i(block),
      .ticket_i(ticket),
      .valid_o(leaving),
      .block_o(ciphered),
      .ticket_o(leaving_ticket),
      .idle_o(cipher_idle)
  );

  kt_aes_ccm_format u_ccm (
      .clk_i,
      .clear_i(clear),
      .step_i(step),
      .index_i(index),
      .fire_i(fire),
      .data_i(chunk.data),
      .bytes_i(chunk.bytes),
      .left_i(left),
      .tag_bytes_i(job.tag_bytes),
      .counter_i(counter),
      .first_counter_o(ccm_counter),
      .payload_fits_o(payload_fits),
      .carry_remains_o(carry_remains),
      .block_o(ccm_block),
      .carry_o(notes.carry)
  );

  kt_aes_mac #(
      .Fast(Fast)
  ) u_mac (
      .clk_i,
      .clear_i(clear),
      .advance_i(advance),
      .mode_i(job.mode),
      .decrypt_i(job.decrypt),
      .step_i(step),
      .index_i(index),
      .fire_i(fire),
      .queue_i(step_queues),
      .data_i(chunk.data),
      .bytes_i(chunk.bytes),
      .ends_message_i(chunk.last && !job.suspend),
      .ccm_block_i(ccm_block),
      .iv_bytes_i(job.iv_bytes),
      .gcm_lengths_i(gcm_lengths),
      .sink_i(leaving_route.sink),
      .authenticate_i(leaving_route.authenticate),
      .result_i(result),
      .mask_i(leaving_ticket.mask),
      .queued_o(queued),
      .hash_i(hash_step),
      .hash_last_o(hash_last),
      .hash_o(hash),
      .tag_mask_o(tag_mask)
  );

  kt_aes_output u_output (
      .clk_i,
      .clear_i(clear),
      .step_i(step),
      .index_i(index),
      .fire_i(fire),
      .emit_i(leaving_route.emit),
      .result_i(result),
      .tag_i(digest ^ tag_mask),
      .tag_bytes_i(job.tag_bytes),
      .claimed_tag_i(chunk.data),
      .tag_matches_o(tag_matches),
      .context_i(saved),
      .out_valid_o,
      .out_ready_i,
      .out_o,
      .advance_o(advance)
  );
endmodule
