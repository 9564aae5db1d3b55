// An I2C controller, the only one on its bus. Every command ends, whatever the targets do.
module kt_i2c
  import kt_io_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,

    input  i2c_pins_t pins_i,  // Synchronous.
    output i2c_pins_t low_o
);
  typedef struct packed {logic stop, transfer, start;} steps_t;

  typedef struct packed {
    logic last;
    logic read;
    steps_t steps;
    logic [7:0] data;
  } command_t;

  kt_i2c_regs_pkg::kt_i2c_regs__in_t hw_in;
  kt_i2c_regs_pkg::kt_i2c_regs__out_t hw_out;
  command_t command;
  steps_t left_q;
  logic [8:0] shift_q;  // A byte and its acknowledge: out at the top, and in at the bottom.
  logic [3:0] bit_q;
  logic read_q, scl_stuck_q, sda_stuck_q, ending_q;
  logic busy, written, allowed, acknowledging, done, scl_stuck, sda_stuck;

  kt_i2c_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  kt_i2c_line line (
      .clk_i,
      .rst_ni,
      .fifth_i(hw_out.timing.fifth.value),
      .patience_i(hw_out.patience.cycles.value),
      .valid_i(busy),
      .start_i(left_q.start),
      .stop_i(!left_q.start && !left_q.transfer),
      .level_i(shift_q[8]),
      .listen_i(read_q != acknowledging),
      .done_o(done),
      .scl_stuck_o(scl_stuck),
      .sda_stuck_o(sda_stuck),
      .pins_i,
      .low_o
  );

  assign command = req_i.data[$bits(command_t)-1:0];
  assign written = hw_out.command.data.swmod;
  assign busy = left_q != '0;
  assign allowed = !busy && (command.steps.start || low_o.scl);
  assign acknowledging = bit_q == 8;
  assign irq_o = ending_q && !busy;
  assign needs_clock_o = busy;

  always_comb begin
    {hw_in.status.data.next, hw_in.status.nack.next} = shift_q;
    hw_in.status.busy.next = busy;
    hw_in.status.scl_stuck.next = scl_stuck_q;
    hw_in.status.sda_stuck.next = sda_stuck_q;
    hw_in.status.refused.hwset = written && !allowed;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {left_q, shift_q, bit_q, read_q, scl_stuck_q, sda_stuck_q, ending_q} <= '0;
    end else if (written && allowed) begin
      {left_q, read_q, ending_q} <= {command.steps, command.read, 1'b1};
      {bit_q, scl_stuck_q, sda_stuck_q} <= '0;
      if (!command.steps.transfer) shift_q <= '0;
      else shift_q <= command.read ? {8'hff, command.last} : {command.data, 1'b1};
    end else if (scl_stuck || sda_stuck) begin
      {left_q, scl_stuck_q, sda_stuck_q} <= {3'b0, scl_stuck, sda_stuck};
    end else if (done) begin
      if (left_q.start) begin
        left_q.start <= 1'b0;
      end else if (left_q.transfer) begin
        {shift_q, bit_q, left_q.transfer} <= {
          shift_q[7:0], pins_i.sda, bit_q + 1'b1, !acknowledging
        };
      end else begin
        left_q.stop <= 1'b0;
      end
    end else if (!busy && hw_out.status.data.swacc) begin
      ending_q <= 1'b0;
    end
  end
endmodule
