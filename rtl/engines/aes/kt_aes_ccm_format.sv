// CCM's formatting (SP 800-38C, appendix A): the first counter block, the block B0, and the AAD
// behind its encoded length.
module kt_aes_ccm_format
  import kt_engine_pkg::*;
  import kt_aes_cipher_pkg::reverse_bytes;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input step_e          step_i,
    input logic     [2:0] index_i,
    input logic           fire_i,
    input block_t         data_i,
    input logic     [4:0] bytes_i,
    input lengths_t       left_i,       // Until StepAccount, the message's totals.
    input logic     [4:0] tag_bytes_i,
    input block_t         counter_i,

    output block_t first_counter_o,  // In StepIv.
    output logic   payload_fits_o,   // In StepHeader.
    output logic   carry_remains_o,  // In StepAad: if this is the job's last beat, a block follows.
    output block_t block_o,          // To authenticate in StepHeader, StepAad and StepAadCarry.
    output carry_t carry_o
);
  // A.2.2.
  function automatic carry_t encode_length(logic [63:0] aad_bytes);
    logic [63:0] big_endian = 64'(reverse_bytes({aad_bytes, 64'd0}));
    if (aad_bytes < 64'hff00) return '{bytes: 2, data: 80'(big_endian[63:48])};
    if (aad_bytes < 2 ** 32) return '{bytes: 6, data: 80'({big_endian[63:32], 16'hfeff})};
    return '{bytes: 10, data: {big_endian, 16'hffff}};
  endfunction

  logic [7:0] header_flags;
  logic [207:0] shifted;

  // The low three bits of the first byte are q - 1, where q bytes follow the nonce.
  assign first_counter_o = {data_i[119:0], 5'd0, 3'(5'd14 - bytes_i)};
  assign payload_fits_o = left_i.data >> 8 >> {counter_i[2:0], 3'd0} == 0;
  assign header_flags = {1'b0, left_i.aad != 0, 3'((tag_bytes_i - 5'd2) >> 1), 3'd0};
  assign carry_remains_o = left_i.aad == 0 && bytes_i + 5'(carry_o.bytes) > 16;

  always_comb begin
    case (carry_o.bytes)
      4'd10: shifted = 208'(data_i) << 80;
      4'd6: shifted = 208'(data_i) << 48;
      default: shifted = 208'(data_i) << 16;
    endcase

    case (step_i)
      StepHeader: block_o = counter_i | reverse_bytes(128'(left_i.data)) | 128'(header_flags);
      StepAad: block_o = shifted[127:0] | 128'(carry_o.data);
      default: block_o = 128'(carry_o.data);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) carry_o <= '0;
    else if (fire_i) begin
      case (step_i)
        StepRestore:
        if (index_i == SavedNotes) carry_o <= data_i[$bits(progress_t)+:$bits(carry_t)];
        StepHeader: carry_o <= encode_length(left_i.aad);
        StepAad: carry_o.data <= shifted[207:128];
        default: ;
      endcase
    end
  end
endmodule
