  // A chip that nobody has provisioned: the boot ROM must run, and refuse it as blank.
  localparam [15:0] Boot = 16'h7000;
  localparam [1:0] Refused = 3;
  localparam [7:0] Blank = 1;

  always @(negedge clk_i) {otp_done_i, puf_done_i} = {otp_valid_o, puf_valid_o};

  // Host memory is all zeros, so it has no order to provision the chip. A core reads single beats.
  reg asked = 0;
  reg [7:0] id = 0;

  always @(posedge clk_i) {asked, id} <= {m_axi_arvalid, m_axi_arid};
  always @(negedge clk_i) {m_axi_arready, m_axi_rvalid, m_axi_rlast, m_axi_rid} = {1'b1, {2{asked}}, id};

  initial begin
    uart_rx_i = 1;
    target_cs_ni = 1;
    reset;
    wait (booted_o);
    read(Boot);
    require({22'b0, answer[15:8], answer[1:0]}, {22'b0, Blank, Refused});
    $display("ok: the ROM refuses a blank chip");
    pass;
  end
