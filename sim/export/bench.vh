  // The bench drives and samples between rising edges, so no simulator's order of events matters.
  localparam integer MostCycles = 200000;
  integer cycles = 0;

  always #5 clk_i = !clk_i;

  always @(posedge clk_i) begin
    cycles <= cycles + 1;
    if (cycles == MostCycles) $fatal(1, "FAIL: no answer in %0d cycles", cycles);
  end

  // Behind a closed clock gate, a simulator resets a register only on a falling edge.
  task reset;
    begin
      rst_ni = 1;
      #1 rst_ni = 0;
      repeat (4) @(negedge clk_i);
      rst_ni = 1;
    end
  endtask

  task require(input [31:0] found, input [31:0] wanted);
    if (found !== wanted) $fatal(1, "FAIL: found %h, and not %h", found, wanted);
  endtask

  task pass;
    begin
      $display("PASS in %0d cycles", cycles);
      $finish;
    end
  endtask

  // One process makes every access, for which the others ask by these tasks.
  reg asking = 0, writing = 0;
  reg [15:0] address = 0;
  reg [31:0] word = 0, answer = 0;

  task write(input [15:0] to, input [31:0] value);
    begin
      {asking, writing, address, word} = {2'b11, to, value};
      wait (!asking);
    end
  endtask

  task read(input [15:0] from);
    begin
      {asking, writing, address} = {2'b10, from};
      wait (!asking);
    end
  endtask
