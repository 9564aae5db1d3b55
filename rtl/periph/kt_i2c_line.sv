// Puts one symbol on an I2C bus (UM10204, 3.1): a start, a bit or a stop. Time passes in fifths of
// a bit, and stands still while a target stretches the clock.
//
//   fifth   0     1     2     3     4     5     6     7
//   SCL     low   low   low   high  high  high  high  high
//   bit     held  level ------------------|
//   start   held  high  ----------------------  low   ----|
//   stop    held  low   ----------------------  high  ----|
module kt_i2c_line
  import kt_io_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic [15:0] fifth_i,    // Cycles, less one.
    input logic [23:0] patience_i,

    // A request holds until done_o or a failure, each of which lasts one cycle.
    input  logic valid_i,
    input  logic start_i,
    input  logic stop_i,
    input  logic level_i,      // Of a bit.
    input  logic listen_i,     // The bit is the target's. It is on pins_i.sda with done_o.
    output logic done_o,
    output logic scl_stuck_o,  // Either failure lets go of both lines.
    output logic sda_stuck_o,

    input  i2c_pins_t pins_i,  // Synchronous.
    output i2c_pins_t low_o    // Between a start and a stop, SCL rests low.
);
  logic [2:0] phase_q;
  logic [15:0] spent_q;
  logic [23:0] stretch_q;
  logic stretched, step, last, expects_high;

  assign stretched = valid_i && phase_q >= 3 && !pins_i.scl;
  assign step = valid_i && !stretched && spent_q >= fifth_i;
  assign last = phase_q == (start_i || stop_i ? 3'd7 : 3'd4);

  // A stop's last two fifths may be too short for SDA to come through the synchronizer, so a line
  // that stays low there is left for the next start to find.
  assign expects_high = start_i ? phase_q == 5 : !stop_i && last && level_i && !listen_i;

  assign scl_stuck_o = stretched && stretch_q >= patience_i;
  assign sda_stuck_o = step && expects_high && !pins_i.sda;
  assign done_o = step && last && !sda_stuck_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {phase_q, spent_q, stretch_q, low_o} <= '0;
    end else if (scl_stuck_o || sda_stuck_o) begin
      {phase_q, spent_q, stretch_q, low_o} <= '0;
    end else if (stretched) begin
      stretch_q <= stretch_q + 1'b1;
    end else if (step) begin
      {spent_q, stretch_q} <= '0;
      phase_q <= last ? '0 : phase_q + 1'b1;
      case (phase_q)
        3'd0: begin
          low_o.sda <= stop_i || !start_i && !level_i;
          // A start that finds SDA low gives one clock pulse. Nine free any target (3.1.16).
          if (!pins_i.sda) low_o.scl <= 1'b1;
        end
        3'd2: low_o.scl <= 1'b0;
        3'd5: low_o.sda <= start_i;
        default: if (last) low_o.scl <= !stop_i;
      endcase
    end else if (valid_i) begin
      spent_q <= spent_q + 1'b1;
    end
  end
endmodule
