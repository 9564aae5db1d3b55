  always @(negedge clk_i) begin
    {s_apb_psel, s_apb_penable} = {asking, 1'b0};
    if (asking) begin
      {s_apb_pwrite, s_apb_paddr, s_apb_pwdata} = {writing, address, word};
      {s_apb_pprot, s_apb_pstrb} = {3'd1, {4{writing}}};
      @(negedge clk_i) s_apb_penable = 1;
      #1 while (!s_apb_pready) @(negedge clk_i);
      require({31'b0, s_apb_pslverr}, 0);
      answer = s_apb_prdata;
      @(posedge clk_i) asking = 0;
    end
  end
