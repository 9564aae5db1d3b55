// The peripherals, on APB: a page each for the system's pins, the UART, the timer and the interrupt
// controller, and the mailbox at 0x8000.
module kt_peripherals
  import kt_apb_pkg::*;
  import kt_reg_pkg::*;
#(
    parameter logic [15:0] UartDivisor = 16'd434,
    parameter bit          Master      = 1'b0,
    parameter bit          Pins        = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    output logic timer_irq_o,
    output logic software_irq_o,
    output logic external_irq_o,
    input logic [15:0] sources_i,  // Of interrupts, by irq_source_e. This module adds its own.

    input  apb_req_t host_req_i,
    output apb_rsp_t host_rsp_o,
    output logic     host_irq_o,

    output logic                 uart_tx_o,
    input  logic                 uart_rx_i,
    output logic                 uart_rts_no,
    output kt_soc_pkg::outcome_t outcome_o,

    // To and from the fence.
    input  logic fenced_i,
    output logic serving_o,
    output logic extend_o
);
  localparam int unsigned Pages = 4;

  apb_req_t core_req, pages_req, mailbox_req[2];
  apb_rsp_t core_rsp, pages_rsp, mailbox_rsp[2];
  reg_req_t req, page_req[Pages];
  reg_rsp_t rsp, page_rsp[Pages];
  kt_system_regs_pkg::kt_system_regs__out_t system;
  kt_system_regs_pkg::kt_system_regs__in_t place;
  logic [15:0] sources;
  logic enable_q, to_mailbox, mailbox_irq, uart_irq;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) enable_q <= 1'b0;
    else enable_q <= held_req_i.valid && !held_rsp_o.valid;
  end

  assign core_req = '{
          select: held_req_i.valid,
          enable: enable_q,
          write: held_req_i.write,
          prot: 3'(held_req_i.privileged),
          strobe: held_req_i.write ? held_req_i.strobe : '0,
          address: {1'b0, held_req_i.address[14:0]},
          data: held_req_i.data
      };
  assign to_mailbox = held_req_i.address[15];
  assign core_rsp = to_mailbox ? mailbox_rsp[1] : pages_rsp;
  assign held_rsp_o = '{
          valid: enable_q && core_rsp.ready,
          error: core_rsp.error,
          data: core_rsp.data
      };

  always_comb begin
    {pages_req, mailbox_req[1]} = {2{core_req}};
    pages_req.select &= !to_mailbox;
    mailbox_req[1].select &= to_mailbox;
  end

  assign mailbox_req[0] = host_req_i;
  assign host_rsp_o = mailbox_rsp[0];

  kt_mailbox mailbox (
      .clk_i,
      .rst_ni,
      .apb_req_i(mailbox_req),
      .apb_rsp_o(mailbox_rsp),
      .irq_o({mailbox_irq, host_irq_o}),
      .fenced_i,
      .side_o(serving_o)
  );

  kt_apb_port port (
      .apb_req_i(pages_req),
      .apb_rsp_o(pages_rsp),
      .req_o(req),
      .rsp_i(rsp)
  );

  kt_reg_pages #(
      .Pages(Pages)
  ) pages (
      .req_i(req),
      .rsp_o(rsp),
      .page_req_o(page_req),
      .page_rsp_i(page_rsp)
  );

  kt_system_regs system_regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(page_req[0]),
      .rsp_o(page_rsp[0]),
      .hwif_in(place),
      .hwif_out(system)
  );

  assign {place.place.master.next, place.place.pins.next} = {Master, Pins};
  assign extend_o = system.watchdog.ticks.swmod;
  assign software_irq_o = system.software_irq.pending.value;
  assign outcome_o = '{
          status: system.outcome.status.value,
          exited: system.outcome.exited.value,
          trapped: system.outcome.trapped.value
      };

  kt_uart #(
      .Divisor(UartDivisor)
  ) uart (
      .clk_i,
      .rst_ni,
      .req_i(page_req[1]),
      .rsp_o(page_rsp[1]),
      .irq_o(uart_irq),
      .tx_o(uart_tx_o),
      .rx_i(uart_rx_i),
      .rts_no(uart_rts_no)
  );

  kt_timer timer (
      .clk_i,
      .rst_ni,
      .req_i(page_req[2]),
      .rsp_o(page_rsp[2]),
      .irq_o(timer_irq_o)
  );

  always_comb begin
    sources = sources_i;
    sources[4'(kt_codes_pkg::IrqSourceMailbox)] = mailbox_irq;
    sources[4'(kt_codes_pkg::IrqSourceUart)] = uart_irq;
  end

  kt_irq irq (
      .clk_i,
      .rst_ni,
      .req_i(page_req[3]),
      .rsp_o(page_rsp[3]),
      .sources_i(sources),
      .irq_o(external_irq_o)
  );
endmodule
