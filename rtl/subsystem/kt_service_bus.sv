// The private bus of the secure element and then of the master domain, and who may do what on it.
module kt_service_bus
  import kt_mem_pkg::*;
  import kt_subsystem_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mem_req_t held_req_i,  // Held until the cycle of its response.
    output mem_rsp_t held_rsp_o,
    input  logic     secure_i,
    input  logic     booted_i,

    output kt_reg_pkg::reg_req_t root_req_o,
    input  kt_reg_pkg::reg_rsp_t root_rsp_i,
    input  logic                 root_free_i,
    output mem_req_t             window_req_o,
    input  mem_rsp_t             window_rsp_i,

    output otp_req_t  otp_o,
    input  part_rsp_t otp_i,
    output puf_req_t  puf_o,
    input  part_rsp_t puf_i
);
  area_e area;
  logic [13:0] word;
  logic in_window, in_key, whole, allowed, granted, recorded_q;
  logic [31:0] recorded;

  assign in_window = held_req_i.address[26];
  assign area = area_e'(held_req_i.address[17:16]);
  assign word = held_req_i.address[15:2];
  assign in_key = 32'(word) < PufKeyWords;
  assign whole = held_req_i.address[25:18] == 0 && (!held_req_i.write || held_req_i.strobe == '1);

  always_comb begin
    case (area)
      AreaRecord: allowed = 32'(word) < RecordWords && !(held_req_i.write && booted_i);
      AreaOtp: allowed = 32'(word) < (held_req_i.write && !secure_i ? OtpCounterWords : OtpWords);
      AreaPuf: allowed = !held_req_i.write && 32'(word) < PufWords && (secure_i || !in_key);
      default: allowed = 1'b1;
    endcase
    allowed = held_req_i.privileged && (in_window || whole && allowed);
  end

  assign granted = held_req_i.valid && allowed && !in_window;

  assign root_req_o = '{
          valid: granted && area == AreaRegisters && root_free_i,
          write: held_req_i.write,
          owner: kt_codes_pkg::OwnerSupervisor,
          address: held_req_i.address[15:0],
          data: held_req_i.data
      };

  // The foundry's parts see nothing of other accesses, some of which carry the chip's key.
  always_comb begin
    {otp_o, puf_o} = '0;
    if (granted && area == AreaOtp) otp_o = '{1'b1, held_req_i.write, word[12:0], held_req_i.data};
    if (granted && area == AreaPuf) puf_o = '{1'b1, word[10:0]};
    window_req_o = held_req_i;
    window_req_o.valid &= allowed && in_window;
  end

  always_comb begin
    case (area)
      AreaRecord: held_rsp_o = '{recorded_q, 1'b0, recorded};
      AreaOtp: held_rsp_o = '{otp_i.valid, 1'b0, otp_i.data};
      AreaPuf: held_rsp_o = '{puf_i.valid, 1'b0, puf_i.data};
      default: held_rsp_o = '{root_free_i, root_rsp_i.error != 0, root_rsp_i.data};
    endcase
    if (in_window) held_rsp_o = window_rsp_i;
    if (!allowed) held_rsp_o = '{valid: 1'b1, error: 1'b1, data: '0};
    held_rsp_o.valid &= held_req_i.valid;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) recorded_q <= 1'b0;
    else recorded_q <= granted && area == AreaRecord && !recorded_q;
  end

  kt_ram #(
      .Rows(RecordWords)
  ) record (
      .clk_i,
      .read_i(granted),
      .read_row_i(word[6:0]),
      .read_data_o(recorded),
      .write_i(granted && area == AreaRecord && held_req_i.write),
      .write_row_i(word[6:0]),
      .write_strobe_i('1),
      .write_data_i(held_req_i.data)
  );
endmodule
