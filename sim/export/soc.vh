  // Loads a program that checks NIST's answers by DMA, and runs it.
  integer image;
  reg [31:0] place, value;

  initial begin
    uart_rx_i = 1;
    target_cs_ni = 1;
    reset;
    read(16'h0000);
    require(answer, 1);  // The host has the mailbox.
    write(16'h0400, 32'h12345678);
    read(16'h0400);
    require(answer, 32'h12345678);

    image = $fopen("sim/smoke.hex", "r");
    if (image == 0) $fatal(1, "FAIL: cannot open sim/smoke.hex");
    while ($fscanf(image, "%h %h", place, value) == 2) begin
      @(negedge clk_i) {load_valid_i, load_address_i, load_data_i} = {1'b1, place, value};
      @(negedge clk_i) load_valid_i = 0;
      while (!load_done_o) @(negedge clk_i);
      require({31'b0, load_error_o}, 0);
    end
    @(negedge clk_i) run_i = 1;
    wait (exited_o);
    @(negedge clk_i) require({23'b0, trapped_o, status_o}, 0);
    $display("ok: the core has checked NIST's answers");
    pass;
  end
