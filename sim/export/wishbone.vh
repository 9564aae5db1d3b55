  always @(negedge clk_i) begin
    {wb_cyc_i, wb_stb_i} = {2{asking}};
    if (asking) begin
      {wb_we_i, wb_adr_i, wb_dat_i, wb_sel_i, wb_tga_i} = {writing, address, word, 4'hf, 2'b01};
      #1 while (!wb_ack_o && !wb_err_o) @(negedge clk_i);
      require({31'b0, wb_err_o}, 0);
      answer = wb_dat_o;
      @(posedge clk_i) asking = 0;
    end
  end
