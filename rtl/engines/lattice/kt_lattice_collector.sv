// Closes the gaps that rejected candidates leave, and writes a polynomial a group at a time.
module kt_lattice_collector
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Group = 4
) (
    input logic clk_i,
    input logic run_i,  // Low for a cycle between polynomials.

    input logic         [Group-1:0] accept_i,
    input coefficient_t [Group-1:0] candidates_i,

    output logic                     write_o,
    output logic         [      7:0] first_o,
    output coefficient_t [Group-1:0] group_o,
    output logic                     done_o    // This is the last write.
);
  localparam int unsigned Room = 2 * Group - 1;

  coefficient_t pool_q[Room], pool_d[Room];
  logic [$clog2(Room+1)-1:0] count_q, count_d;

  assign write_o = 32'(count_q) >= Group;
  assign done_o = write_o && first_o == 8'(256 - Group);

  for (genvar i = 0; i < Group; i++) begin : g_group
    assign group_o[i] = pool_q[i];
  end

  always_comb begin
    pool_d = pool_q;
    count_d = count_q;
    if (write_o) begin
      for (int i = Group; i < Room; i++) pool_d[i-Group] = pool_q[i];
      count_d -= $bits(count_d)'(Group);
    end
    for (int i = 0; i < Group; i++) begin
      for (int j = 0; j < Group + i; j++) if (32'(count_d) == j) pool_d[j] = candidates_i[i];
      count_d += $bits(count_d)'(accept_i[i]);
    end
  end

  always_ff @(posedge clk_i) begin
    if (run_i) begin
      pool_q <= pool_d;
      count_q <= count_d;
      if (write_o) first_o <= first_o + 8'(Group);
    end else begin
      pool_q <= '{default: '0};
      {count_q, first_o} <= '0;
    end
  end
endmodule
