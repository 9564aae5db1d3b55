// A command's loads and stores, a word in each step. Stores go first, and loads run a beat ahead.
module kt_coupled_mover
  import kt_coprocessor_pkg::*;
  import kt_coupled_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic          start_i,
    input logic          indirect_i,  // With start_i, as are the two addresses.
    input logic   [31:0] input_i,
    input logic   [31:0] output_i,
    input logic          run_i,       // From the cycle after start_i. Its fall drops every word.
    input words_t        in_words_i,  // With run_i, as is the next.
    input words_t        out_words_i,

    input  logic    stepping_i,
    output access_t access_o,
    output logic    last_store_o,
    input  answer_t answer_i,

    output logic        in_valid_o,
    output logic        in_ended_o,  // Every word has been taken.
    output logic [31:0] in_o,
    input  logic        in_ready_i,

    input  logic        out_valid_i,
    input  logic [31:0] out_i,
    output logic        out_ready_o,
    output logic        stored_o      // No word waits.
);
  logic [31:0] in_address_q, out_address_q, out;
  logic [3:0][31:0] beat_q;
  words_t stores_q;
  words_t asked_q;  // Loads of data that have gone out.
  logic [2:0] arrived_q, taken_q;  // The same count, modulo 8, at the two later stages.
  logic [2:0] held;
  logic [1:0] pointers_q;  // Addresses still to come.
  logic loading_q, waiting, storing, wants_word, loads, arrives;

  // An empty message's digest may come before the address that it goes to.
  assign storing = waiting && pointers_q == 0;
  assign held = 3'(asked_q) - taken_q;
  assign wants_word = asked_q != in_words_i && held != 4;
  assign loads = run_i && !storing && (pointers_q != 0 ? !loading_q : wants_word);
  assign arrives = loading_q && answer_i.valid;

  assign access_o = '{
          load: loads,
          store: storing,
          size: 2'd2,
          address: storing ? out_address_q : in_address_q,
          data: out
      };

  assign last_store_o = storing && stores_q + 1'b1 == out_words_i;
  assign in_valid_o = arrived_q != taken_q;
  assign in_ended_o = asked_q == in_words_i && held == 0;
  assign in_o = beat_q[taken_q[1:0]];
  assign stored_o = !waiting;

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      {stores_q, asked_q, arrived_q, taken_q, loading_q, beat_q} <= '0;
      if (start_i) begin
        {in_address_q, out_address_q} <= {input_i, output_i};
        pointers_q <= indirect_i ? 2'd2 : 2'd0;
      end
    end else begin
      if (answer_i.valid) loading_q <= 1'b0;
      if (stepping_i && storing) begin
        out_address_q <= out_address_q + 4;
        stores_q <= stores_q + 1'b1;
      end
      if (stepping_i && loads) begin
        loading_q <= 1'b1;
        in_address_q <= in_address_q + 4;
        if (pointers_q == 0) asked_q <= asked_q + 1'b1;
      end

      if (arrives && pointers_q == 0) begin
        beat_q[arrived_q[1:0]] <= answer_i.data;
        arrived_q <= arrived_q + 1'b1;
      end else if (arrives) begin
        if (pointers_q == 2) out_address_q <= answer_i.data;
        else in_address_q <= answer_i.data;
        pointers_q <= pointers_q - 1'b1;
      end
      if (in_valid_o && in_ready_i) taken_q <= taken_q + 1'b1;
    end
  end

  kt_stream_stage #(
      .Bits(32)
  ) outputs (
      .clk_i,
      .rst_ni,
      .clear_i(!run_i),
      .in_valid_i(out_valid_i),
      .in_ready_o(out_ready_o),
      .in_i(out_i),
      .out_valid_o(waiting),
      .out_ready_i(stepping_i && storing),
      .out_o(out)
  );

  logic unused;
  assign unused = answer_i.cancel;
endmodule
