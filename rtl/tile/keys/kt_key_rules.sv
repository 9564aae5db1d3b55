// Decides whether a job may use the slots that it names. docs/keys.md gives the reasons.
module kt_key_rules
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_key_pkg::*;
(
    input  claim_t             claim_i,
    input  slot_entry_t        entries_i [Slots],
    input  logic        [63:0] purposes_i,         // Those that may run.
    output logic               too_soon_o,         // The sink is still being overwritten.
    output verdict_t           verdict_o,
    output policy_t            sink_o              // What the sink will hold.
);
  slot_entry_t key, source, token, sink;
  logic secret, wraps, unwraps, derives, saves_context;
  logic own_context, restores, is_nonce, takes_nonce;

  assign key = entries_i[claim_i.slots.key];
  assign source = entries_i[claim_i.slots.source];
  assign token = entries_i[claim_i.slots.token];
  assign sink = entries_i[claim_i.slots.sink];

  assign secret = claim_i.keyed && !key.policy.exportable;
  assign wraps = claim_i.purpose == PurposeWrap && !claim_i.decrypt;
  assign unwraps = claim_i.purpose == PurposeWrap && claim_i.decrypt;
  assign derives = claim_i.purpose == PurposeDerive;
  assign saves_context = claim_i.to_sink[OutContext];
  assign own_context = token.policy.purpose == PurposeContext &&
      token.policy.parent == claim_i.slots.key;
  assign restores = claim_i.from_token == input_at(InContext) && claim_i.keyed && own_context;
  assign is_nonce = token.policy.purpose == PurposeNonce;
  assign takes_nonce = claim_i.from_token == input_at(InNonce) && is_nonce;

  // Each input that is named must be its caller's, and the sink must be free.
  function automatic error_e slot_error();
    error_e error = ErrorNone;
    if (claim_i.keyed) error = check_owned(key, claim_i.owner);
    if (claim_i.from_source != 0) error = first_error(error, check_owned(source, claim_i.owner));
    if (claim_i.from_token != 0) error = first_error(error, check_owned(token, claim_i.owner));
    if (error != ErrorNone || claim_i.to_sink == 0) return error;

    if ((claim_i.to_sink & claim_i.to_sink - 1'b1) != 0) return ErrorUnsupported;
    if (!fits_slot(claim_i.sink_bytes)) return ErrorKeyLength;
    // A job may save its context over the token that it uses up.
    if (saves_context && claim_i.from_token != 0 && claim_i.slots.sink == claim_i.slots.token) begin
      return ErrorNone;
    end
    return is_free(sink) ? ErrorNone : ErrorSlot;
  endfunction

  // A keyed state is as secret as its key, and a forged one could probe the key.
  function automatic logic key_allows();
    if (!claim_i.keyed) return !wraps && !unwraps && !derives;
    if (key.policy.purpose != claim_i.purpose || !is_key(claim_i.purpose)) return 1'b0;
    return !secret || !(claim_i.to_memory[OutContext] || claim_i.from_memory[InContext] ||
                        claim_i.from_source[InContext]);
  endfunction

  // An engine's output tells of its data, so a protected key can be data only to be wrapped, and
  // only under a key that no software has ever known.
  function automatic logic source_allows();
    if (!wraps) return claim_i.from_source == 0 || source.policy.exportable;
    return is_key(source.policy.purpose) && (source.policy.exportable || key.policy.internal);
  endfunction

  function automatic logic sink_allows();
    if (claim_i.to_sink == 0) return 1'b1;
    if (claim_i.purpose inside {PurposeSeeded, PurposeEntropy}) return 1'b0;
    if (saves_context) return claim_i.keyed;
    if (claim_i.sink_purpose == PurposeNonce) return claim_i.purpose == PurposeRandom;
    return is_key(claim_i.sink_purpose);
  endfunction

  // Wrapping and derivation each have one form, in which the policy is part of the input.
  function automatic logic form_allows();
    localparam logic [Inputs-1:0] Sealed = 6'b111100;  // IV, AAD, ciphertext and tag.
    logic into_sink = claim_i.to_sink == Outputs'(1 << OutSecret) && claim_i.to_memory == 0;
    if (wraps) begin
      return claim_i.binds && claim_i.whole_tag && claim_i.to_sink == 0 &&
          claim_i.from_memory == input_at(InWrapPolicy) && !claim_i.to_memory[OutContext] &&
          claim_i.from_source == input_at(InWrapped) && takes_nonce && token.policy.bytes >= 12;
    end
    if (unwraps) begin
      return claim_i.binds && claim_i.whole_tag && into_sink && claim_i.from_memory == Sealed &&
          (claim_i.from_source | claim_i.from_token) == 0;
    end
    if (derives) begin
      return claim_i.binds && into_sink && claim_i.from_memory == input_at(InDerivePolicy) &&
          (claim_i.from_source | claim_i.from_token) == 0;
    end
    if (claim_i.purpose == PurposeEntropy && claim_i.owner == OwnerUser) return 1'b0;
    return claim_i.from_token == 0 || restores || takes_nonce;
  endfunction

  always_comb begin
    sink_o = '{
        owner: claim_i.owner,
        purpose: saves_context ? PurposeContext : claim_i.sink_purpose,
        exportable: !saves_context && claim_i.sink_exportable,
        internal: claim_i.purpose == PurposeRandom,
        bytes: slot_bytes_t'(claim_i.sink_bytes),
        parent: claim_i.slots.key
    };
    if (derives || unwraps && claim_i.sink_internal) sink_o.internal = key.policy.internal;
    sink_o.internal &= can_be_internal(sink_o);
  end

  assign too_soon_o = claim_i.to_sink != 0 && sink.state == SlotDirty;

  always_comb begin
    verdict_o = '{
        error: slot_error(),
        facts: '{
            protected_key: secret,
            fresh_nonce: takes_nonce && token.policy.internal,
            sealed_output: claim_i.to_sink[OutSecret] && !claim_i.sink_exportable
        },
        binding: policy_word(wraps ? source.policy : sink_o),
        key_bytes: key.policy.bytes,
        source_bytes: source.policy.bytes,
        token_bytes: token.policy.bytes
    };
    if (!(key_allows() && source_allows() && sink_allows() && form_allows())) begin
      verdict_o.error = first_error(verdict_o.error, ErrorPolicy);
    end
    if (!purposes_i[claim_i.purpose]) verdict_o.error = ErrorDisabled;
  end
endmodule
