// Finds a command's curve and microcode, or the reason to refuse it. All of the engine's rules for
// protected keys are here.
module kt_pubkey_decoder
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
(
    input  command_t command_i,
    output curve_e   curve_o,
    output literal_t entry_o,
    output error_e   error_o
);
  typedef enum logic [2:0] {
    Nothing,
    Scalar,
    ScalarOrNothing,
    Point,
    Signature,
    Digest,
    Message
  } operand_e;

  typedef struct packed {
    literal_t entry;
    operand_e first, second, third, secret, result;
  } plan_t;

  pubkey_action_e action;
  logic known_purpose, signs, sec1, known_action, keyed;
  plan_t plan;

  assign action = pubkey_action_e'(command_i.options);
  assign sec1 = curve_o != Curve25519;
  assign keyed = action inside {
    PubkeyActionPublicKey, PubkeyActionSign, PubkeyActionAgree, PubkeyActionMultiply
  };
  assign signs = command_i.purpose inside {
    PurposeEcdsaP256, PurposeEcdsaP384, PurposeEcdsaP521, PurposeEcdsaSecp256k1, PurposeEd25519
  };

  always_comb begin
    known_purpose = 1'b1;
    case (command_i.purpose)
      PurposeEcdsaP256, PurposeEcdhP256: curve_o = CurveP256;
      PurposeEcdsaP384, PurposeEcdhP384: curve_o = CurveP384;
      PurposeEcdsaP521, PurposeEcdhP521: curve_o = CurveP521;
      PurposeEcdsaSecp256k1, PurposeEcdhSecp256k1: curve_o = CurveSecp256k1;
      PurposeX25519, PurposeEd25519: curve_o = Curve25519;
      default: {known_purpose, curve_o} = {1'b0, CurveP256};
    endcase
  end

  always_comb begin
    known_action = command_i.options < 16'(PubkeyActionCount);
    plan = '0;
    case (action)
      PubkeyActionPublicKey: begin
        plan.entry = sec1 ? EntryPublicKey : signs ? EntryEd25519PublicKey : EntryX25519PublicKey;
        plan.result = Point;
      end
      PubkeyActionSign: begin
        if (sec1) plan = {EntrySign, Digest, ScalarOrNothing, Nothing, Nothing, Signature};
        else plan = {EntryEd25519Sign, Message, Message, Nothing, Nothing, Signature};
      end
      PubkeyActionVerify: begin
        if (sec1) plan = {EntryVerify, Point, Signature, Digest, Nothing, Nothing};
        else plan = {EntryEd25519Verify, Point, Signature, Message, Nothing, Nothing};
      end
      PubkeyActionVerifyHashed: begin  // The digest is as long as a signature.
        plan = {EntryEd25519VerifyHashed, Point, Signature, Signature, Nothing, Nothing};
        known_action &= !sec1 && signs;
      end
      PubkeyActionAgree: begin
        plan = {sec1 ? EntryAgree : EntryX25519Agree, Point, Nothing, Nothing, Scalar, Nothing};
      end
      PubkeyActionCheck: begin
        {plan.entry, plan.first} = {sec1 ? EntryCheck : EntryEd25519Check, Point};
        known_action &= sec1 || signs;
      end
      default: begin
        case (action)
          PubkeyActionGenerate: plan = {EntryGenerate, Nothing, Nothing, Nothing, Scalar, Nothing};
          PubkeyActionAdd: plan = {EntryAdd, Point, Point, Nothing, Nothing, Point};
          PubkeyActionMultiply: plan = {EntryMultiply, Point, Nothing, Nothing, Nothing, Point};
          default: plan = {EntryReduce, Digest, Nothing, Nothing, Nothing, Scalar};
        endcase
        known_action &= sec1;
      end
    endcase
  end

  assign entry_o = plan.entry;

  // Lengths.
  length_t size, nonce_bytes;
  logic lengths_fit, points_fit;

  assign size = length_t'(FieldBytes[curve_o]);

  function automatic logic fits(length_t bytes, operand_e operand);
    case (operand)
      Nothing: return bytes == 0;
      Scalar: return bytes == size;
      ScalarOrNothing: return bytes == size || bytes == 0;
      Point: return bytes == (sec1 ? 2 * size + 1 : size);
      Signature: return bytes == 2 * size;
      Digest: return bytes != 0 && bytes <= length_t'(MostDigestBytes);
      default: return 1'b1;
    endcase
  endfunction

  // An input may also be compressed.
  function automatic logic fits_input(length_t bytes, operand_e operand);
    return fits(bytes, operand) || operand == Point && sec1 && bytes == size + 1;
  endfunction

  always_comb begin
    logic first, second;
    first = fits_input(command_i.in_bytes[InFirst], plan.first);
    second = fits_input(command_i.in_bytes[InSecond], plan.second);
    points_fit = (first || plan.first != Point) && (second || plan.second != Point);

    nonce_bytes = keyed ? length_t'(PubkeyNonceBlind) : '0;
    if (action == PubkeyActionGenerate || action == PubkeyActionSign && sec1) begin
      nonce_bytes += length_t'(PubkeyNonceScalar);
    end

    lengths_fit = first && second && fits(command_i.in_bytes[InThird], plan.third);
    lengths_fit &= command_i.in_bytes[InNonce] == nonce_bytes;
    lengths_fit &= fits(command_i.out_bytes[OutSecret], plan.secret);
    lengths_fit &= fits(command_i.out_bytes[OutPublic], plan.result);
    lengths_fit &= command_i.in_bytes[InContext] == 0 && command_i.out_bytes[OutContext] == 0;
  end

  // Policy.
  logic wrong_use, exposes_key;

  assign wrong_use = signs ? action == PubkeyActionAgree :
      action inside {PubkeyActionSign, PubkeyActionVerify};

  always_comb begin
    exposes_key = !command_i.facts.fresh_nonce;
    case (action)
      PubkeyActionSign: exposes_key |= sec1 && command_i.in_bytes[InSecond] != 0;
      PubkeyActionAgree: exposes_key |= !command_i.facts.sealed_output;
      PubkeyActionMultiply: exposes_key = 1'b1;
      default: ;
    endcase
    if (action == PubkeyActionGenerate) exposes_key &= command_i.facts.sealed_output;
    else exposes_key &= command_i.facts.protected_key;
  end

  always_comb begin
    if (!known_purpose || !known_action) error_o = ErrorUnsupported;
    else if (wrong_use || exposes_key) error_o = ErrorPolicy;
    else if (!fits(command_i.in_bytes[InKey], keyed ? Scalar : Nothing)) error_o = ErrorKeyLength;
    else if (!points_fit) error_o = ErrorPoint;
    else if (!lengths_fit) error_o = ErrorLength;
    else error_o = ErrorNone;
  end
endmodule
