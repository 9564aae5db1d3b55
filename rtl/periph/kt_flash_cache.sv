// A direct-mapped cache of the flash, with lines of 32 bytes.
//
// A tag comes out of its RAM too late to answer in the same cycle. So a word of the line that was
// last used takes one cycle, and a word of any other line in the cache takes two.
module kt_flash_cache #(
    parameter int unsigned Bytes = 4096  // A power of two, from 256 on.
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic off_i,   // Forgets every line, and answers with errors.
    output logic busy_o,

    input  logic                        valid_i,
    output logic                        ready_o,
    input  logic                 [23:2] address_i,
    output kt_mem_pkg::mem_rsp_t        rsp_o,      // ready_o is high with it.

    // To and from kt_flash_reader.
    output logic        fill_o,
    output logic [23:0] fill_address_o,
    input  logic        word_valid_i,
    input  logic [31:0] word_i
);
  localparam int unsigned Top = $clog2(Bytes) - 1;
  localparam int unsigned Lines = Bytes / 32;

  typedef enum logic [1:0] {
    Idle,
    Look,
    Fill,
    Reread
  } state_e;

  state_e state_q;
  logic [23:2] address_q;
  logic [23:5] recent_q;
  logic [Lines-1:0] present_q;
  logic [2:0] filled_q;
  logic [15:0] tag, wanted_tag;
  logic [31:0] word;
  logic [Top:5] line;
  logic [Top:2] read_row;
  logic recent_valid_q, recent, answering, taken, reading, storing;

  assign line = address_q[Top:5];
  assign wanted_tag = 16'(address_q[23:Top+1]);
  assign recent = recent_valid_q && recent_q == address_q[23:5];
  assign answering = state_q == Look && (recent || off_i);
  assign rsp_o = '{valid: answering, error: off_i, data: word};
  assign ready_o = state_q == Idle || answering;
  assign busy_o = state_q != Idle;
  assign taken = valid_i && ready_o;

  assign reading = taken || state_q == Reread;
  assign read_row = ready_o ? address_i[Top:2] : address_q[Top:2];
  assign fill_o = state_q == Fill;
  assign fill_address_o = {address_q[23:5], 5'b0};
  assign storing = fill_o && word_valid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {present_q, recent_valid_q, filled_q} <= '0;
    end else begin
      if (ready_o) begin
        state_q <= valid_i ? Look : Idle;
      end else if (state_q == Look) begin
        recent_valid_q <= 1'b1;
        if (!present_q[line] || tag != wanted_tag) state_q <= Fill;
      end else if (fill_o && !off_i) begin
        filled_q <= filled_q + 3'(word_valid_i);
        present_q[line] <= 1'b1;
        if (word_valid_i && filled_q == '1) state_q <= Reread;
      end else begin
        state_q <= Look;
      end
      if (off_i) {present_q, recent_valid_q, filled_q} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (taken) address_q <= address_i;
    if (state_q == Look) recent_q <= address_q[23:5];
  end

  kt_ram #(
      .Rows(Bytes / 4)
  ) words (
      .clk_i,
      .read_i(reading),
      .read_row_i(read_row),
      .read_data_o(word),
      .write_i(storing),
      .write_row_i({line, filled_q}),
      .write_strobe_i('1),
      .write_data_i(word_i)
  );

  kt_ram #(
      .Bytes(2),
      .Rows(Lines)
  ) tags (
      .clk_i,
      .read_i(reading),
      .read_row_i(read_row[Top:5]),
      .read_data_o(tag),
      .write_i(storing),
      .write_row_i(line),
      .write_strobe_i('1),
      .write_data_i(wanted_tag)
  );
endmodule
