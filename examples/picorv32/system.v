// A stock PicoRV32 on Wishbone, with 32 KiB of RAM, a console and the exported tile.
module system;
  localparam [3:0] Ram = 4'h0, Console = 4'h1, Exit = 4'h2, Tile = 4'h6;

  reg clk = 0, rst_n = 0, ack = 0;
  reg [31:0] ram[0:8191], ram_word;
  wire [31:0] address, written, tile_word;
  wire [3:0] select;
  wire [3:0] target = address[31:28];
  wire cycle, strobe, write, trap, tile_ack, tile_error;

  always #5 clk = !clk;

  // The drivers order memory with FENCE, which this core lacks and can safely skip.
  picorv32_wb #(
      .COMPRESSED_ISA(1),
      .ENABLE_MUL(1),
      .ENABLE_DIV(1),
      .CATCH_ILLINSN(0),
      .STACKADDR(32'h8000)
  ) core (
      .wb_clk_i(clk), .wb_rst_i(!rst_n), .trap(trap), .irq(32'b0),
      .wbm_cyc_o(cycle), .wbm_stb_o(strobe), .wbm_we_o(write), .wbm_sel_o(select),
      .wbm_adr_o(address), .wbm_dat_o(written),
      .wbm_dat_i(target == Tile ? tile_word : ram_word), .wbm_ack_i(ack || tile_ack)
  );

  keytile_tile tile (
      .clk_i(clk), .rst_ni(rst_n), .panic_i(1'b0), .tests_closed_i(1'b0),
      .wb_cyc_i(cycle), .wb_stb_i(strobe && target == Tile), .wb_we_i(write), .wb_sel_i(select),
      .wb_adr_i(address[15:0]), .wb_dat_i(written),
      .wb_tga_i(2'b01),  // The core has one privilege level, so it is the supervisor.
      .wb_dat_o(tile_word), .wb_ack_o(tile_ack), .wb_err_o(tile_error),
      // The core moves the data itself, so nothing answers the DMA.
      .m_axi_awready(1'b0), .m_axi_wready(1'b0), .m_axi_arready(1'b0),
      .m_axi_bvalid(1'b0), .m_axi_bid(8'b0), .m_axi_bresp(2'b0),
      .m_axi_rvalid(1'b0), .m_axi_rid(8'b0), .m_axi_rresp(2'b0), .m_axi_rlast(1'b0),
      .m_axi_rdata(128'b0)
  );

  wire access = cycle && strobe && target != Tile && !ack;
  wire [12:0] row = address[14:2];
  integer i;

  always @(posedge clk) begin
    ack <= rst_n && access;
    ram_word <= ram[row];
    if (access && write) begin
      case (target)
        Ram: begin
          for (i = 0; i < 4; i = i + 1) if (select[i]) ram[row][8*i+:8] <= written[8*i+:8];
        end
        Console: $write("%c", written[7:0]);
        Exit: if (written === 0) $finish; else $fatal(1, "the program ended with %0d", written);
      endcase
    end
    if (trap || tile_error) $fatal(1, "a trap or a bus error, at %h", address);
  end

  initial begin
    for (i = 0; i < 8192; i = i + 1) ram[i] = 0;
    $readmemh("program.hex", ram);
    #40 rst_n = 1;
    #1000000 $fatal(1, "the program did not end");
  end
endmodule
