// x0 to x31. A read sees the write of the same cycle. Reset does not clear them.
module kt_cpu_register_file
  import kt_cpu_pkg::*;
(
    input logic clk_i,

    input  register_t rs1_i,
    input  register_t rs2_i,
    output word_t     rs1_value_o,
    output word_t     rs2_value_o,

    input logic      write_i,
    input register_t rd_i,
    input word_t     rd_value_i
);
  word_t x_q[1:31];

  function automatic word_t read(register_t index);
    if (index == '0) return '0;
    return write_i && index == rd_i ? rd_value_i : x_q[index];
  endfunction

  always_comb begin
    rs1_value_o = read(rs1_i);
    rs2_value_o = read(rs2_i);
  end

  always_ff @(posedge clk_i) if (write_i && rd_i != '0) x_q[rd_i] <= rd_value_i;
endmodule
