// Finds a command's parameter set and microcode, or the reason to refuse it. All of the engine's
// rules for protected keys are here.
module kt_lattice_decoder
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input  command_t          command_i,
    output logic        [2:0] set_o,      // The scheme, then the level.
    output pc_t               entry_o,
    output job_traits_t       job_o,
    output error_e            error_o
);
  lattice_action_e action;
  set_t set;
  logic known_purpose, known, pairs, encapsulates, decapsulates, signs, verifies;
  length_t [Inputs-1:0] in;
  length_t [Outputs-1:0] out;
  logic unused_traits;

  assign unused_traits = ^set;
  assign {in, out} = {command_i.in_bytes, command_i.out_bytes};
  assign set_o = command_i.purpose[2:0];
  assign set = Sets[set_o];
  assign action = lattice_action_e'(command_i.options);
  assign known_purpose = command_i.purpose inside {
    [PurposeMlKem512 : PurposeMlKem1024], [PurposeMlDsa44 : PurposeMlDsa87]
  };
  assign known = known_purpose && command_i.options < 16'(LatticeActionCount);

  assign pairs = action == LatticeActionKeyPair;
  assign encapsulates = action == LatticeActionEncapsulate;
  assign decapsulates = action == LatticeActionDecapsulate;
  assign signs = action inside {LatticeActionSign, LatticeActionSignMu};
  assign verifies = action inside {LatticeActionVerify, LatticeActionVerifyMu};

  assign job_o = '{
          seed: in[InKey] != 0,
          nonce: in[InNonce] != 0,
          prefix: in[InPrefix] != 0,
          message: in[InMessage] != 0,
          secret: out[OutSecret] != 0,
          mu: action inside {LatticeActionSignMu, LatticeActionVerifyMu}
      };

  always_comb begin
    if (pairs) entry_o = pc_t'(set.kem ? EntryKemKeyPair : EntryDsaKeyPair);
    else if (set.kem) entry_o = pc_t'(encapsulates ? EntryKemEncapsulate : EntryKemDecapsulate);
    else entry_o = pc_t'(signs ? EntryDsaSign : EntryDsaVerify);
  end

  // Lengths.
  logic [12:0] seed, long_key, nonce, secret, result, ciphertext;
  logic keys_fit, message_fits, rest_fits;

  always_comb begin
    {seed, long_key, nonce, secret} = '0;
    if (encapsulates || verifies) long_key = set.public_bytes;
    else if (pairs || job_o.seed) seed = set.seed_bytes;
    else long_key = set.expanded_bytes;

    if (verifies) nonce = set.result_bytes;
    else if (encapsulates || signs && job_o.nonce) nonce = 32;

    if (pairs && job_o.secret) secret = set.expanded_bytes;
    else if (encapsulates || decapsulates) secret = 32;

    result = pairs ? set.public_bytes : encapsulates || signs ? set.result_bytes : '0;

    ciphertext = decapsulates ? set.result_bytes : '0;

    if (job_o.mu) message_fits = !job_o.prefix && in[InMessage] == 64;
    else if (set.kem || pairs) message_fits = in[InCiphertext] == 28'(ciphertext) && !job_o.message;
    else message_fits = 1'b1;
  end

  assign keys_fit = in[InKey] == 28'(seed) && in[InLongKey] == 28'(long_key);
  assign rest_fits = in[InNonce] == 28'(nonce) && in[InContext] == 0 &&
      out[OutSecret] == 28'(secret) && out[OutPublic] == 28'(result) && out[OutContext] == 0;

  // Policy.
  facts_t facts;
  logic wrong_use, exposes_secret;

  assign facts = command_i.facts;
  assign wrong_use = set.kem ? signs || verifies : encapsulates || decapsulates;

  always_comb begin
    if (pairs) exposes_secret = facts.protected_key && job_o.secret;
    else if (encapsulates) exposes_secret = facts.sealed_output && !facts.fresh_nonce;
    else if (decapsulates) exposes_secret = facts.protected_key && !facts.sealed_output;
    else exposes_secret = facts.protected_key && job_o.nonce && !facts.fresh_nonce;
  end

  always_comb begin
    if (!known) error_o = ErrorUnsupported;
    else if (wrong_use || exposes_secret) error_o = ErrorPolicy;
    else if (!keys_fit) error_o = ErrorKeyLength;
    else if (verifies && in[InSignature] != 28'(nonce)) error_o = ErrorSignature;
    else if (!message_fits || !rest_fits) error_o = ErrorLength;
    else error_o = ErrorNone;
  end
endmodule
