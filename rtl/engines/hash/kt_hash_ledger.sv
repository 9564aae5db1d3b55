// What is known of the message beside the hash's state: the header of its context.
module kt_hash_ledger
  import kt_engine_pkg::*;
  import kt_hash_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input job_t job_i,

    input logic    restart_i,
    input logic    count_i,    // bytes_i more are being hashed.
    input length_t bytes_i,
    input logic    squeeze_i,

    input  logic    restore_i,
    input  header_t header_i,
    output logic    out_of_turn_o,
    output header_t header_o
);
  logic [60:0] bytes_q;  // SHA-256 counts bits in 64.
  logic squeezing_q, same_function, may_squeeze;

  assign header_o = '{
          unused: '0,
          squeezing: squeezing_q,
          hmac: job_i.hmac,
          hash: job_i.hash,
          bytes: 64'(bytes_q)
      };

  // Under another function, a keyed state could come out as if it were a digest.
  assign same_function = {header_i.hmac, header_i.hash} == {job_i.hmac, job_i.hash} &&
      {header_i.unused, header_i.bytes[63:61]} == 0;
  assign may_squeeze = job_i.traits.extendable && !job_i.has_message;
  assign out_of_turn_o = restore_i && (!same_function || header_i.squeezing && !may_squeeze);

  always_ff @(posedge clk_i) begin
    if (clear_i || restart_i) begin
      {bytes_q, squeezing_q} <= '0;
    end else if (restore_i) begin
      {bytes_q, squeezing_q} <= {header_i.bytes[60:0], header_i.squeezing};
    end else begin
      if (count_i) bytes_q <= bytes_q + 61'(bytes_i);
      if (squeeze_i) squeezing_q <= 1'b1;
    end
  end
endmodule
