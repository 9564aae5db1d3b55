// The core's address map. kt_soc.h and the layouts in firmware/runtime have the same numbers.
package kt_soc_pkg;
  localparam logic [31:0] CodeBase = 32'h1000_0000;
  localparam logic [31:0] DataBase = 32'h2000_0000;
  localparam logic [31:0] RowsBase = 32'h2800_0000;  // The computing bank, 8 KiB.
  localparam logic [31:0] CsramBase = 32'h3000_0000;  // Its registers.
  localparam logic [31:0] ServiceBase = 32'h3800_0000;  // The subsystem's private bus.
  localparam logic [31:0] TileBase = 32'h4000_0000;
  localparam logic [31:0] PeripheralBase = 32'h5000_0000;
  localparam logic [31:0] FlashBase = 32'h6000_0000;  // 16 MiB.
  localparam logic [31:0] IoBase = 32'h7000_0000;
  localparam logic [31:0] HostBase = 32'h8000_0000;  // To the top. The host sees the same address.

  // Where the core's loads and stores go, apart from the data bank.
  typedef enum logic [2:0] {
    TargetCode,
    TargetCsram,
    TargetService,
    TargetTile,
    TargetPeripherals,
    TargetIo,
    TargetHost
  } target_e;
  localparam int unsigned Targets = 7;

  typedef struct packed {
    logic [7:0] status;
    logic exited;
    logic trapped;
  } outcome_t;

  function automatic logic in_range(logic [31:0] address, logic [31:0] base, int unsigned bytes);
    return address[31:28] == base[31:28] && address[27:0] < 28'(bytes);
  endfunction

  // A store's bytes among the 16 of its row.
  function automatic logic [15:0] strobe_in_row(kt_mem_pkg::mem_req_t req);
    return 16'(req.strobe) << {req.address[3:2], 2'b0};
  endfunction
endpackage
