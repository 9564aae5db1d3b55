// Decodes a command and finds every fault that shows without reading an operand.
module kt_hash_decoder
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_hash_pkg::*;
(
    input logic     clk_i,
    input logic     start_i,
    input command_t command_i,

    output job_t   job_o,   // Both from the cycle after start_i.
    output error_e error_o
);
  hash_e hash;
  traits_t traits;
  length_t key, restored, tag, digest, saved;
  logic hmac, strays;

  assign hash = hash_e'(command_i.options[3:0]);
  assign traits = traits_of(hash);
  assign hmac = command_i.purpose == PurposeHmac;
  assign key = command_i.in_bytes[InKey];
  assign restored = command_i.in_bytes[InContext];
  assign tag = command_i.in_bytes[InTag];
  assign digest = command_i.out_bytes[OutDigest];
  assign saved = command_i.out_bytes[OutContext];
  assign strays = {command_i.in_bytes[3:2], command_i.out_bytes[1]} != 0;

  function automatic logic fits_result(length_t bytes);
    return traits.extendable || bytes <= length_t'(traits.digest_bytes);
  endfunction

  function automatic logic fits_context(length_t bytes);
    return bytes == 0 || bytes == HeaderBytes + state_bytes(traits);
  endfunction

  function automatic error_e fault();
    if (!hmac && command_i.purpose != PurposeHash) return ErrorUnsupported;
    if (traits == 0 || hmac && traits.extendable) return ErrorUnsupported;
    if (!hmac && key != 0) return ErrorKeyLength;
    if (!fits_result(tag) || tag != 0 && {digest, saved} != 0) return ErrorTagLength;
    if (strays || {tag, digest, saved} == 0 || !fits_result(digest)) return ErrorLength;
    if (!fits_context(restored) || !fits_context(saved)) return ErrorLength;
    if (digest != 0 && saved != 0 && !traits.extendable) return ErrorLength;
    return ErrorNone;
  endfunction

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      error_o <= fault();
      job_o <= '{
          hash: hash,
          traits: traits,
          hmac: hmac,
          short_key: key != 0 && key <= block_bytes(traits),
          long_key: key > block_bytes(traits),
          resume: restored != 0,
          suspend: saved != 0,
          has_message: command_i.in_bytes[InMessage] != 0,
          has_result: {tag, digest} != 0,
          verify: tag != 0
      };
    end
  end
endmodule
