// The bare AES core as an SPI peripheral. A frame is a command byte and its payload, and takes
// effect when it ends, if it had the right length. Meanwhile MISO carries a status byte and the
// last result. The core is done before the next command byte is, so nobody needs to poll.
module kt_aes_spi (
    input logic clk_i,
    input logic rst_ni,

    input  logic sclk_i,  // At most a quarter of clk_i.
    input  logic cs_ni,   // High for at least four cycles of clk_i between frames.
    input  logic mosi_i,
    output logic miso_o   // Always driven. On a shared bus, enable its pad with cs_ni.
);
  typedef enum logic [7:0] {
    CommandStatus = 8'h00,
    CommandKey128 = 8'h01,
    CommandKey256 = 8'h02,
    CommandEncrypt = 8'h03,
    CommandDecrypt = 8'h04,
    CommandRead = 8'h05
  } command_e;

  localparam logic [3:0] Signature = 4'ha;  // Tells the status from a floating MISO.

  logic selected, byte_valid, frame_end, mid_byte;
  logic [7:0] received, reply;

  logic [5:0] count_q;  // The frame's bytes so far. It stops at its maximum.
  logic [7:0] command_q;
  logic [31:0][7:0] payload_q;  // The first byte is the highest, as the core wants it.
  logic keyed_q, refused_q;

  logic is_key, is_block, well_formed, accept;
  logic ready, result_valid;
  logic [15:0][7:0] result;

  assign is_key = command_q inside {CommandKey128, CommandKey256};
  assign is_block = command_q inside {CommandEncrypt, CommandDecrypt};

  always_comb begin
    case (command_q)
      CommandStatus: well_formed = count_q == 1;
      CommandKey128, CommandEncrypt, CommandDecrypt, CommandRead: well_formed = count_q == 1 + 16;
      CommandKey256: well_formed = count_q == 1 + 32;
      default: well_formed = 1'b0;
    endcase
  end

  assign accept = frame_end && well_formed && !mid_byte && ready && (keyed_q || !is_block);

  always_comb begin
    if (!selected) reply = {Signature, 2'b00, refused_q, keyed_q};
    else if (result_valid && count_q < 16) reply = result[4'd15-count_q[3:0]];
    else reply = '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {count_q, command_q, keyed_q, refused_q} <= '0;
    end else if (frame_end) begin
      count_q <= '0;
      refused_q <= !accept;
      if (accept && is_key) keyed_q <= 1'b1;
    end else if (byte_valid) begin
      if (count_q == 0) command_q <= received;
      if (count_q != '1) count_q <= count_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!selected) payload_q <= '0;
    else if (byte_valid) begin
      for (int i = 0; i < 32; i++) if (count_q == 6'(32 - i)) payload_q[i] <= received;
    end
  end

  kt_spi_port u_port (
      .clk_i,
      .rst_ni,
      .sclk_i,
      .cs_ni,
      .mosi_i,
      .miso_o,
      .selected_o(selected),
      .valid_o(byte_valid),
      .byte_o(received),
      .reply_i(reply),
      .end_o(frame_end),
      .mid_byte_o(mid_byte)
  );

  kt_aes_core u_core (
      .clk(clk_i),
      .reset_n(rst_ni),
      .init(accept && is_key),
      .next(accept && is_block),
      .ready,
      .key(payload_q),
      .keylen(command_q == CommandKey256),
      .block(payload_q[31:16]),
      .encdec(command_q == CommandEncrypt),
      .result,
      .result_valid
  );
endmodule
