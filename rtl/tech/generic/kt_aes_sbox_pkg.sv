// The AES S-box and its inverse (FIPS 197, 5.1.1 and 5.3.2) as tables, which simulate quickly and
// suit an FPGA's look-up tables.
package kt_aes_sbox_pkg;
  typedef logic [7:0] table_t[256];

  // The powers of 3 are every byte but zero, and the powers of 1/3 = {f6} are their reciprocals.
  function automatic table_t tabulate(logic inverse);
    table_t entries;
    logic [7:0] power = 8'h01, reciprocal = 8'h01, image;
    if (inverse) entries[kt_aes_field_pkg::AffineConstant] = '0;
    else entries[0] = kt_aes_field_pkg::AffineConstant;
    for (int i = 0; i < 255; i++) begin
      image = kt_aes_field_pkg::affine(reciprocal) ^ kt_aes_field_pkg::AffineConstant;
      if (inverse) entries[image] = power;
      else entries[power] = image;
      power ^= kt_aes_field_pkg::xtimes(power);
      reciprocal = kt_aes_field_pkg::multiply(reciprocal, 8'hf6);
    end
    return entries;
  endfunction

  localparam table_t Forward = tabulate(1'b0);
  localparam table_t Inverse = tabulate(1'b1);

  function automatic logic [7:0] sbox(logic [7:0] b, logic inverse);
    return inverse ? Inverse[b] : Forward[b];
  endfunction
endpackage
