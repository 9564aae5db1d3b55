// SPI NOR flash as memory: fetches and loads share a cache, and loads go first. To erase or to
// program, software turns on an SPI controller, which takes the pins and empties the cache.
module kt_flash
  import kt_mem_pkg::*;
#(
    parameter int unsigned CacheBytes = 4096
) (
    input  logic clk_i,
    input  logic gated_clk_i,   // Has every edge of clk_i that needs_clock_o asks for.
    input  logic rst_ni,
    output logic needs_clock_o,

    input  mem_req_t fetch_req_i,
    output mem_rsp_t fetch_rsp_o,
    input  logic     fetching_i,   // The last fetch, of any memory, came here.
    input  mem_req_t held_req_i,
    output mem_rsp_t held_rsp_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,

    output kt_io_pkg::spi_pins_t pins_o,
    output logic                 mosi_enable_o,
    input  logic                 mosi_i,
    input  logic                 miso_i
);
  kt_io_pkg::spi_pins_t manual_pins, reader_pins;
  mem_rsp_t cache_rsp;
  logic [23:2] fetch_address_q, address;
  logic [23:0] fill_address;
  logic [31:0] word;
  logic fetch_waits_q, loading_q, load, fetch, ready, manual, fill, word_valid;
  logic spi_busy, cache_busy, selected, addressing, was_manual_q, unused_irq;

  // A fetch's address comes too late to start the clock, so the first one waits in a register.
  assign load = held_req_i.valid && !held_req_i.write && !(loading_q && cache_busy);
  assign fetch = fetch_waits_q || fetch_req_i.valid && fetching_i;

  always_comb begin
    if (load) address = held_req_i.address[23:2];
    else if (fetch_waits_q) address = fetch_address_q;
    else address = fetch_req_i.address[23:2];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) fetch_waits_q <= 1'b0;
    else if (fetch && ready && !load) fetch_waits_q <= 1'b0;
    else if (fetch_req_i.valid) fetch_waits_q <= 1'b1;
  end

  always_ff @(posedge clk_i) if (fetch_req_i.valid) fetch_address_q <= fetch_req_i.address[23:2];

  always_ff @(posedge gated_clk_i or negedge rst_ni) begin
    if (!rst_ni) {loading_q, was_manual_q} <= '0;
    else {loading_q, was_manual_q} <= {ready ? load : loading_q, manual};
  end

  always_comb begin
    {fetch_rsp_o, held_rsp_o} = {2{cache_rsp}};
    fetch_rsp_o.valid &= !loading_q;
    held_rsp_o.valid &= loading_q;
    if (held_req_i.write) {held_rsp_o.valid, held_rsp_o.error} = '1;
  end

  assign needs_clock_o = fetching_i || cache_busy || selected || spi_busy || manual != was_manual_q;
  assign pins_o = manual ? manual_pins : reader_pins;
  assign mosi_enable_o = manual ? was_manual_q : addressing;  // The chip gets a cycle to let go.

  kt_flash_cache #(
      .Bytes(CacheBytes)
  ) cache (
      .clk_i(gated_clk_i),
      .rst_ni,
      .off_i(manual),
      .busy_o(cache_busy),
      .valid_i(load || fetch),
      .ready_o(ready),
      .address_i(address),
      .rsp_o(cache_rsp),
      .fill_o(fill),
      .fill_address_o(fill_address),
      .word_valid_i(word_valid),
      .word_i(word)
  );

  kt_flash_reader reader (
      .clk_i(gated_clk_i),
      .rst_ni,
      .run_i(fill),
      .address_i(fill_address),
      .valid_o(word_valid),
      .word_o(word),
      .selected_o(selected),
      .pins_o(reader_pins),
      .mosi_enable_o(addressing),
      .lines_i({miso_i, mosi_i})
  );

  kt_spi spi (
      .clk_i(gated_clk_i),
      .rst_ni,
      .needs_clock_o(spi_busy),
      .req_i,
      .rsp_o,
      .irq_o(unused_irq),
      .enabled_o(manual),
      .pins_o(manual_pins),
      .miso_i
  );
endmodule
