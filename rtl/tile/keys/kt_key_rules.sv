// Decides whether a job may use the slots that it names.
module kt_key_rules
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_key_pkg::*;
(
    input  claim_t      claim_i,
    input  slot_entry_t entries_i [Slots],
    output logic        too_soon_o,         // The sink is still being overwritten.
    output verdict_t    verdict_o,
    output policy_t     sink_o              // What the sink will hold.
);
  slot_entry_t key, source, token;
  slot_state_e sink;
  error_e key_error, source_error, token_error, sink_error;
  logic secret, saves_context, restores, takes_nonce, may_fill;

  assign key = entries_i[claim_i.slots.key];
  assign source = entries_i[claim_i.slots.source];
  assign token = entries_i[claim_i.slots.token];
  assign sink = entries_i[claim_i.slots.sink].state;

  assign secret = claim_i.keyed && !key.policy.exportable;
  assign saves_context = claim_i.to_sink[OutContext];

  always_comb begin
    key_error = check_owned(key, claim_i.owner);
    if (key_error == ErrorNone) begin
      if (key.policy.purpose != claim_i.purpose || !is_key(claim_i.purpose))
        key_error = ErrorPolicy;
      // A keyed state is as secret as its key, and a forged one could probe the key.
      if (secret && claim_i.to_memory[OutContext]) key_error = ErrorPolicy;
      if (secret && (claim_i.from_memory[InContext] || claim_i.from_source[InContext])) begin
        key_error = ErrorPolicy;
      end
    end
    if (!claim_i.keyed) key_error = ErrorNone;
    if (claim_i.purpose == PurposeEntropy && claim_i.owner == OwnerUser) key_error = ErrorPolicy;
  end

  // An engine's output tells of its data, so only what may leave in clear can be data.
  always_comb begin
    source_error = check_owned(source, claim_i.owner);
    if (!source.policy.exportable) source_error = first_error(source_error, ErrorPolicy);
    if (claim_i.from_source == 0) source_error = ErrorNone;
  end

  // A saved context goes back in as a context, under the key that made it. A nonce goes in as one.
  assign restores = claim_i.from_token == Inputs'(1 << InContext) &&
      token.policy.purpose == PurposeContext && claim_i.keyed &&
      token.policy.parent == claim_i.slots.key;
  assign takes_nonce = claim_i.from_token == Inputs'(1 << InNonce) &&
      token.policy.purpose == PurposeNonce;

  always_comb begin
    token_error = check_owned(token, claim_i.owner);
    if (!restores && !takes_nonce) token_error = first_error(token_error, ErrorPolicy);
    if (claim_i.from_token == 0) token_error = ErrorNone;
  end

  always_comb begin
    if (claim_i.purpose inside {PurposeSeeded, PurposeEntropy}) may_fill = 1'b0;
    else if (saves_context) may_fill = claim_i.keyed;
    else if (claim_i.sink_purpose == PurposeNonce) may_fill = claim_i.purpose == PurposeRandom;
    else may_fill = is_key(claim_i.sink_purpose);
  end

  // A job may save its context over the token that it uses up.
  always_comb begin
    sink_error = may_fill ? ErrorNone : ErrorPolicy;
    if ((claim_i.to_sink & claim_i.to_sink - 1'b1) != 0) sink_error = ErrorUnsupported;
    if (!fits_slot(claim_i.sink_bytes)) sink_error = ErrorKeyLength;
    if (sink != SlotEmpty &&
        !(saves_context && claim_i.from_token != 0 && claim_i.slots.sink == claim_i.slots.token))
    begin
      sink_error = ErrorSlot;
    end
    if (claim_i.to_sink == 0) sink_error = ErrorNone;
  end

  assign too_soon_o = claim_i.to_sink != 0 && sink == SlotDirty;

  assign verdict_o = '{
          error:
          first_error
          (
              first_error(key_error, source_error), first_error(token_error, sink_error)
          ),
          facts: '{
              protected_key: secret,
              fresh_nonce: takes_nonce && !token.policy.exportable,
              sealed_output: claim_i.to_sink[OutSecret] && !claim_i.sink_exportable
          },
          key_bytes: key.policy.bytes,
          source_bytes: source.policy.bytes,
          token_bytes: token.policy.bytes
      };

  assign sink_o = '{
          owner: claim_i.owner,
          purpose: saves_context ? PurposeContext : claim_i.sink_purpose,
          exportable: !saves_context && claim_i.sink_exportable,
          bytes: slot_bytes_t'(claim_i.sink_bytes),
          parent: claim_i.slots.key
      };
endmodule
