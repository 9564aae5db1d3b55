// Stands in for a foundry's physically unclonable function. Each cell leans one way, which the
// harness sets for each chip, and comes out the other way in one read of 12, independently. It says
// nothing about a real PUF.
module kt_puf_model
  import kt_subsystem_pkg::*;
(
    input  logic      clk_i,
    input  puf_req_t  req_i,
    output part_rsp_t rsp_o
);
  localparam int unsigned OneIn = 12;

  logic [31:0] leaning, noise_q;
  logic valid_q;

  assign rsp_o = '{valid: valid_q, data: leaning ^ noise_q};

  // The simulator's own generator would give the same noise after every reset.
  initial begin
    automatic int file = $fopen("/dev/urandom", "rb");
    int seed;
    if (!$value$plusargs("noise_seed=%h", seed)) void'($fread(seed, file));
    $fclose(file);
    void'($urandom(seed));
  end

  always_ff @(posedge clk_i) begin
    valid_q <= req_i.valid && !valid_q;
    if (req_i.valid) foreach (noise_q[i]) noise_q[i] <= $urandom_range(OneIn - 1) == 0;
  end

  kt_ram #(
      .Rows(PufWords)
  ) cells (
      .clk_i,
      .read_i(req_i.valid),
      .read_row_i(req_i.challenge),
      .read_data_o(leaning),
      .write_i(1'b0),
      .write_row_i('0),
      .write_strobe_i('0),
      .write_data_i('0)
  );
endmodule
