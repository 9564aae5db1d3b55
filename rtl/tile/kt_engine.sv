// The engine of a given kind.
module kt_engine
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
#(
    parameter engine_e Kind = EngineAes,
    parameter bit      Fast = 1'b1
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  kt_job_pkg::to_engine_t   control_i,
    input  command_t                 command_i,
    input  beat_t                    in_i,
    output kt_job_pkg::from_engine_t control_o,
    output block_t                   out_o
);
  logic start_i, abort_i, in_valid_i, out_ready_i, in_ready_o, out_valid_o, done_o, busy_o;
  error_e error_o;

  assign {start_i, abort_i, in_valid_i, out_ready_i} = control_i;
  assign control_o = {in_ready_o, out_valid_o, done_o, error_o, busy_o};

  if (Kind == EngineAes) begin : g_aes
    kt_aes #(.Fast(Fast)) engine (.*);
  end else if (Kind == EngineHash) begin : g_hash
    kt_hash #(.Fast(Fast)) engine (.*);
  end else if (Kind == EngineRng) begin : g_rng
    kt_rng #(.Fast(Fast)) engine (.*);
  end else if (Kind == EnginePubkey) begin : g_pubkey
    kt_pubkey #(.Fast(Fast)) engine (.*);
  end else if (Kind == EngineLattice) begin : g_lattice
    kt_lattice #(.Fast(Fast)) engine (.*);
  end
endmodule
