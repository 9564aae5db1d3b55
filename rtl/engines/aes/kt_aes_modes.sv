// The datapath around the cipher. In every mode a result is cipher(block) ^ mask, and the modes
// differ only in what those two are (SP 800-38A, section 6; IEEE 1619, 5.3 and 5.4):
//
//   mode            block            mask     chain takes
//   ECB             data
//   CBC encrypt     data ^ chain              the result
//   CBC decrypt     data             chain    the data
//   CFB             chain            data     the ciphertext
//   OFB             chain            data     the cipher's output
//   CTR, CCM, GCM   counter          data
//   XTS             data ^ tweak     tweak    the block that is stolen from
//   CBC-MAC         queued ^ chain            the result
module kt_aes_modes
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    input purpose_e       mode_i,
    input logic           decrypt_i,
    input step_e          step_i,
    input logic     [2:0] index_i,
    input logic           fire_i,
    input chunk_t         chunk_i,

    input logic   mac_turn_i,    // The cipher takes queued_i, not the step's block.
    input block_t queued_i,
    input block_t hash_i,
    input block_t ccm_counter_i,

    // Into the cipher.
    input  route_t  route_i,
    output block_t  block_o,
    output ticket_t ticket_o,

    // Out of the cipher.
    input  sink_e        sink_i,
    input  block_t       ciphered_i,
    input  block_t       mask_i,
    input  logic   [4:0] bytes_i,
    output block_t       result_o,

    output block_t chain_o,
    output block_t counter_o
);
  localparam block_t GcmFirstCount = {8'd1, 120'd0};

  block_t plain, feedback_mask, tweak, stolen;
  logic chained, swap_tweaks, unused_last;

  assign unused_last = chunk_i.last;
  assign result_o = keep_bytes(ciphered_i ^ mask_i, 8'(bytes_i));
  assign feedback_mask = mode_i == PurposeAesOfb ? '0 : mask_i;

  // XTS fills a partial block from the result before it. To undo that, decryption uses the last
  // two tweaks in the other order.
  assign swap_tweaks = mode_i == PurposeAesXts && decrypt_i && chunk_i.before_partial;
  assign tweak = swap_tweaks ? double_block(counter_o) : counter_o;
  assign stolen = chain_o & ~keep_bytes('1, 8'(chunk_i.bytes));

  always_comb begin
    plain = '0;
    chained = 1'b0;
    ticket_o = '{route: route_i, bytes: 5'd16, mask: '0};
    if (mac_turn_i) begin
      plain = queued_i;
      chained = 1'b1;
    end else if (step_i inside {StepTagMask, StepTweak}) begin
      plain = counter_o;
    end else if (step_i == StepData) begin
      case (mode_i)
        PurposeAesEcb: plain = chunk_i.data;
        PurposeAesCbc: begin
          plain = chunk_i.data;
          if (decrypt_i) ticket_o.mask = chain_o;
          else chained = 1'b1;
        end
        PurposeAesXts: begin
          plain = chunk_i.data ^ stolen ^ tweak;
          ticket_o.mask = tweak;
        end
        default: begin
          if (mode_i inside {PurposeAesCfb, PurposeAesOfb}) chained = 1'b1;
          else plain = counter_o;
          ticket_o.mask = chunk_i.data;
          ticket_o.bytes = chunk_i.bytes;
        end
      endcase
    end
  end

  // A chaining value that is only now leaving the cipher goes straight back in. It is late, so it
  // is added last.
  always_comb begin
    block_o = plain;
    if (chained) block_o ^= sink_i == SinkChain ? feedback_mask : chain_o;
    block_o ^= chained && sink_i == SinkChain ? ciphered_i : '0;
  end

  logic feedback_mode, chain_takes_chunk;

  assign feedback_mode = mode_i inside {PurposeAesCbc, PurposeAesCfb, PurposeAesOfb};

  always_comb begin
    case (step_i)
      StepRestore: chain_takes_chunk = index_i == SavedChain && mode_i != PurposeAesGcm;
      StepIv: chain_takes_chunk = feedback_mode;
      StepData: chain_takes_chunk = decrypt_i && mode_i inside {PurposeAesCbc, PurposeAesCfb};
      default: chain_takes_chunk = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) chain_o <= '0;
    else if (advance_i && sink_i == SinkChain) chain_o <= ciphered_i ^ feedback_mask;
    else if (fire_i && chain_takes_chunk) chain_o <= chunk_i.data;
  end

  block_t first_count;
  logic step_loads_counter;

  always_comb begin
    first_count = chunk_i.data;
    step_loads_counter = 1'b1;
    case (step_i)
      StepRestore: step_loads_counter = index_i == SavedCounter;
      StepIv: begin
        if (mode_i == PurposeAesGcm) first_count |= GcmFirstCount;
        if (mode_i == PurposeAesCcm) first_count = ccm_counter_i;
      end
      StepTakeHash: first_count = hash_i;
      StepRekey: first_count = ciphered_i;
      default: step_loads_counter = 1'b0;
    endcase
  end

  kt_aes_counter u_counter (
      .clk_i,
      .clear_i,
      .mode_i,
      .load_i(fire_i && step_loads_counter),
      .initial_i(first_count),
      .advance_i(fire_i && (step_i == StepTagMask || (step_i == StepData && !swap_tweaks))),
      .block_o(counter_o)
  );
endmodule
