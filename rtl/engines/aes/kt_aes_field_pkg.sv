// Bytes as elements of GF(2^8) (FIPS 197, section 4), from which both forms of the S-box are built.
package kt_aes_field_pkg;
  localparam logic [7:0] AffineConstant = 8'h63;

  function automatic logic [7:0] xtimes(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (8'h1b & {8{b[7]}});
  endfunction

  function automatic logic [7:0] multiply(logic [7:0] a, logic [7:0] b);
    logic [7:0] product = '0;
    for (int i = 7; i >= 0; i--) product = xtimes(product) ^ (a & {8{b[i]}});
    return product;
  endfunction

  // The S-box's affine map (section 5.1.1) before its constant is added.
  function automatic logic [7:0] affine(logic [7:0] b);
    return b ^ {b[6:0], b[7]} ^ {b[5:0], b[7:6]} ^ {b[4:0], b[7:5]} ^ {b[3:0], b[7:4]};
  endfunction
endpackage
