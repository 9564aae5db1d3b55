// Decodes a command and finds every fault that shows without reading an operand.
module kt_aes_decoder
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_cipher_pkg::*;
  import kt_aes_pkg::*;
(
    input logic     clk_i,
    input logic     start_i,
    input command_t command_i,

    output job_t   job_o,   // Both from the cycle after start_i.
    output error_e error_o
);
  localparam length_t GcmPlainIvBytes = 12;
  localparam length_t CcmTotalsBytes = 28'($bits(lengths_t) / 8);

  purpose_e mode;
  length_t key_bytes, iv_bytes, aad_bytes, data_bytes, tag_bytes, other_tag_bytes;
  logic [4:0] message_tag_bytes;
  logic decrypt, resume, suspend;

  assign mode = command_i.purpose;
  assign decrypt = command_i.options[OptionDecrypt];
  assign resume = command_i.in_bytes[InContext] != 0;
  assign suspend = command_i.out_bytes[OutContext] != 0;
  assign key_bytes = command_i.in_bytes[InKey];
  assign iv_bytes = command_i.in_bytes[InIv];
  assign aad_bytes = command_i.in_bytes[InAad];
  assign data_bytes = command_i.in_bytes[InData];
  assign tag_bytes = decrypt ? command_i.in_bytes[InTag] : command_i.out_bytes[OutTag];
  assign other_tag_bytes = decrypt ? command_i.out_bytes[OutTag] : command_i.in_bytes[InTag];
  assign message_tag_bytes = suspend ? command_i.options[OptionCcmTagBytes+:5] : tag_bytes[4:0];

  function automatic logic key_fits();
    return mode == PurposeAesXts ? key_bytes inside {32, 64} : key_bytes inside {16, 24, 32};
  endfunction

  function automatic key_size_e key_size();
    if (mode == PurposeAesXts) return key_bytes == 32 ? Key128 : Key256;
    return key_bytes == 16 ? Key128 : key_bytes == 24 ? Key192 : Key256;
  endfunction

  function automatic logic iv_fits();
    if (resume || mode inside {PurposeAesEcb, PurposeAesCmac}) return iv_bytes == 0;
    if (mode == PurposeAesGcm) return iv_bytes != 0;
    if (mode != PurposeAesCcm) return iv_bytes == 16;
    if (suspend) return iv_bytes inside {[CcmTotalsBytes + 7 : CcmTotalsBytes + 13]};
    return iv_bytes inside {[7 : 13]};
  endfunction

  function automatic logic is_ccm_tag(length_t bytes);
    return bytes inside {[4 : 16]} && !bytes[0];
  endfunction

  function automatic logic tag_fits();
    if (other_tag_bytes != 0) return 1'b0;
    if (suspend) begin
      if (mode == PurposeAesCcm && !resume && !is_ccm_tag(28'(message_tag_bytes))) return 1'b0;
      return tag_bytes == 0;
    end
    case (mode)
      PurposeAesCmac: return tag_bytes inside {[1 : 16]};
      PurposeAesCcm: return is_ccm_tag(tag_bytes);
      PurposeAesGcm: return tag_bytes inside {4, 8, [12 : 16]};
      default: return tag_bytes == 0;
    endcase
  endfunction

  function automatic logic lengths_fit();
    if (resume && command_i.in_bytes[InContext] != 28'(ContextBytes)) return 1'b0;
    if (suspend && command_i.out_bytes[OutContext] != 28'(ContextBytes)) return 1'b0;
    if (aad_bytes != 0 && !(mode inside {PurposeAesCcm, PurposeAesGcm})) return 1'b0;
    if (command_i.out_bytes[OutData] != (mode == PurposeAesCmac ? '0 : data_bytes)) return 1'b0;
    if (suspend || mode inside {PurposeAesEcb, PurposeAesCbc}) return data_bytes[3:0] == 0;
    return mode != PurposeAesXts || data_bytes >= 16;
  endfunction

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      job_o <= '{
          mode: mode,
          key_size: key_size(),
          decrypt: decrypt,
          resume: resume,
          suspend: suspend,
          hashed_iv: mode == PurposeAesGcm && iv_bytes != GcmPlainIvBytes,
          has_aad: aad_bytes != 0,
          has_data: data_bytes != 0,
          tag_bytes: mode == PurposeAesXts ? 5'(data_bytes[3:0]) : message_tag_bytes,
          iv_bytes: iv_bytes,
          aad_bytes: aad_bytes,
          data_bytes: data_bytes
      };

      if (!(mode inside {[PurposeAesEcb : PurposeAesXts]})) error_o <= ErrorUnsupported;
      else if (!key_fits()) error_o <= ErrorKeyLength;
      else if (!iv_fits()) error_o <= ErrorIvLength;
      else if (!tag_fits()) error_o <= ErrorTagLength;
      else if (!lengths_fit()) error_o <= ErrorLength;
      else error_o <= ErrorNone;
    end
  end
endmodule
