// The core with XCrypto, a memory and a few devices, which env/bench.h describes.
//
//   +image=FILE   the memory's content
//   +seed=N       unless zero, both ports stall at random
module kt_cpu_bench (
    input logic clk_i,
    input logic rst_ni
);
  localparam logic [31:0] MemoryBase = 32'h8000_0000, MemoryBytes = 32'h20_0000;
  localparam logic [31:0] Exit = 32'h100, Report = 32'h104, Lines = 32'h108;
  localparam logic [31:0] Alarm = 32'h10c, Slept = 32'h110, Modes = 32'h114;
  localparam int unsigned MaxCycles = 5_000_000;

  kt_mem_pkg::mem_req_t fetch_req, data_req;
  kt_mem_pkg::mem_rsp_t fetch_rsp, data_rsp;
  kt_coprocessor_pkg::offer_t offer;
  kt_coprocessor_pkg::step_t step;
  kt_coprocessor_pkg::answer_t answer;
  kt_xcrypto_pkg::random_req_t unused_random;
  logic [31:0] memory[MemoryBytes/4];
  logic [31:0] seed, cycles_q, alarm_q, slept_q;
  logic external_q, timer_q, software_q, fetch_privileged_q, sleeping;

  kt_cpu #(
      .BootAddress(MemoryBase)
  ) u_cpu (
      .clk_i,
      .rst_ni,
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o(data_req),
      .data_rsp_i(data_rsp),
      .offer_o(offer),
      .step_i(step),
      .answer_o(answer),
      .timer_irq_i(timer_q),
      .external_irq_i(external_q),
      .software_irq_i(software_q),
      .sleeping_o(sleeping)
  );

  // There is no generator of random numbers.
  kt_xcrypto u_xcrypto (
      .clk_i,
      .rst_ni,
      .offer_i(offer),
      .step_o(step),
      .answer_i(answer),
      .random_req_o(unused_random),
      .random_rsp_i('{done: 1'b1, default: '0})
  );

  initial begin
    string image;
    if (!$value$plusargs("image=%s", image)) $fatal(1, "+image is missing");
    if (!$value$plusargs("seed=%d", seed)) seed = 0;
    $readmemh(image, memory);
  end

  function automatic logic in_memory(logic [31:0] address);
    return address - MemoryBase < MemoryBytes;
  endfunction

  function automatic logic [18:0] row(logic [31:0] address);
    return 19'(address >> 2);
  endfunction

  function automatic logic [31:0] loaded();
    case (data_req.address)
      Slept: return slept_q;
      Modes: return 32'({fetch_privileged_q, data_req.privileged});
      default: return memory[row(data_req.address)];
    endcase
  endfunction

  kt_cpu_bench_port u_fetch_port (
      .clk_i,
      .rst_ni,
      .seed_i(seed),
      .request_i(fetch_req.valid),
      .error_i(!in_memory(fetch_req.address) || fetch_req.write),
      .data_i(memory[row(fetch_req.address)]),
      .rsp_o(fetch_rsp)
  );

  kt_cpu_bench_port u_data_port (
      .clk_i,
      .rst_ni,
      .seed_i(seed * 32'd7919),
      .request_i(data_req.valid),
      .error_i(!in_memory(data_req.address) && !(data_req.address inside {[Exit : Modes]})),
      .data_i(loaded()),
      .rsp_o(data_rsp)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {cycles_q, alarm_q, slept_q, external_q, timer_q, software_q} <= '0;
    end else begin
      cycles_q <= cycles_q + 1;
      if (cycles_q == MaxCycles) $fatal(1, "the program did not end");
      if (sleeping) slept_q <= slept_q + 1;
      if (alarm_q != 0) alarm_q <= alarm_q - 1;
      if (alarm_q == 1) timer_q <= 1'b1;

      if (data_req.valid && data_req.write) begin
        case (data_req.address)
          Exit: begin
            $display("exit %0d", data_req.data);
            $finish;
          end
          Report: $display("report %0d", data_req.data);
          Lines: {external_q, timer_q, software_q} <= data_req.data[2:0];
          Alarm: alarm_q <= data_req.data;
          default: ;
        endcase
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (fetch_req.valid) fetch_privileged_q <= fetch_req.privileged;
    if (data_req.valid && data_req.write && in_memory(data_req.address)) begin
      for (int i = 0; i < 4; i++) begin
        if (data_req.strobe[i]) memory[row(data_req.address)][8*i+:8] <= data_req.data[8*i+:8];
      end
    end
  end

  logic unused;
  assign unused = ^{fetch_req.strobe, fetch_req.data};
endmodule
