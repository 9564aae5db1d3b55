  reg [2:0] taken = 0;

  always @(posedge clk_i) taken <= {s_axi_awready, s_axi_wready, s_axi_arready};

  always @(negedge clk_i) begin
    if (asking) begin
      {s_axi_awaddr, s_axi_araddr, s_axi_wdata, s_axi_wstrb} = {address, address, word, 4'hf};
      {s_axi_awprot, s_axi_arprot, s_axi_bready, s_axi_rready} = {3'd1, 3'd1, 2'b11};
      {s_axi_awvalid, s_axi_wvalid, s_axi_arvalid} = {writing, writing, !writing};
      while (!s_axi_bvalid && !s_axi_rvalid) begin
        @(negedge clk_i);
        {s_axi_awvalid, s_axi_wvalid, s_axi_arvalid} =
            {s_axi_awvalid, s_axi_wvalid, s_axi_arvalid} & ~taken;
      end
      require({30'b0, writing ? s_axi_bresp : s_axi_rresp}, 0);
      answer = s_axi_rdata;
      @(posedge clk_i) asking = 0;
    end
  end
