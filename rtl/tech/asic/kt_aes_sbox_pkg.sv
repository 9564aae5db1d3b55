// The AES S-box and its inverse (FIPS 197, 5.1.1 and 5.3.2) as gates. A byte is written as
// high * Y + low * Y^16, with both coefficients in the subfield GF(16). Its reciprocal then takes
// three multiplications and one reciprocal in GF(16), which both directions share.
package kt_aes_sbox_pkg;
  typedef logic [3:0] nibble_t;  // A polynomial in W.
  typedef logic [7:0][7:0] matrix_t;  // By rows.

  // W^4 = W + 1 and Y^16 = Y + 1. Among the bytes that satisfy this, these two make the matrices
  // sparse and shallow.
  localparam logic [7:0] W = 8'h5d;
  localparam logic [7:0] Y = 8'h42;

  function automatic logic [7:0] apply(matrix_t matrix, logic [7:0] b);
    logic [7:0] image;
    for (int row = 0; row < 8; row++) image[row] = ^(matrix[row] & b);
    return image;
  endfunction

  // From the two coefficients to the byte, and on through the affine map if asked.
  function automatic matrix_t to_byte(logic then_affine);
    matrix_t matrix;
    for (int column = 0; column < 8; column++) begin
      logic [7:0] image = column < 4 ? Y ^ 8'h01 : Y;
      for (int i = 0; i < column % 4; i++) image = kt_aes_field_pkg::multiply(image, W);
      if (then_affine) image = kt_aes_field_pkg::affine(image);
      for (int row = 0; row < 8; row++) matrix[row][column] = image[row];
    end
    return matrix;
  endfunction

  function automatic matrix_t invert(matrix_t matrix);
    matrix_t inverse = '0;
    for (int b = 1; b < 256; b++) begin
      logic [7:0] image = apply(matrix, 8'(b));
      for (int column = 0; column < 8; column++) begin
        if (image == 8'd1 << column)
          for (int row = 0; row < 8; row++) inverse[row][column] = b[row];
      end
    end
    return inverse;
  endfunction

  // `b` passes through fewer gates than `a`, so it should be the later one.
  function automatic nibble_t times(nibble_t a, nibble_t b);
    nibble_t [3:0] terms;
    for (int i = 0; i < 4; i++) begin
      terms[i] = a & {4{b[i]}};
      a = {a[2:1], a[0] ^ a[3], a[3]};
    end
    return (terms[0] ^ terms[1]) ^ (terms[2] ^ terms[3]);
  endfunction

  // Bit i of the reciprocal of n is element [i][n].
  function automatic logic [3:0][15:0] reciprocals();
    logic [3:0][15:0] truth = '0;
    for (int n = 1; n < 16; n++) begin
      for (int r = 1; r < 16; r++) begin
        if (times(4'(n), 4'(r)) == 1) for (int i = 0; i < 4; i++) truth[i][n] = r[i];
      end
    end
    return truth;
  endfunction

  localparam matrix_t ForwardOut = to_byte(1'b1);
  localparam matrix_t InverseOut = to_byte(1'b0);
  localparam matrix_t ForwardIn = invert(InverseOut);
  localparam matrix_t InverseIn = invert(ForwardOut);
  localparam logic [3:0][15:0] Reciprocals = reciprocals();

  // Y^17 lies in the subfield, and as 1 = Y + Y^16 it is both of its own coefficients.
  localparam nibble_t NormOfY = 4'(apply(ForwardIn, kt_aes_field_pkg::multiply(Y, Y ^ 8'h01)));

  function automatic nibble_t square(nibble_t a);
    return {a[3], a[3] ^ a[1], a[2], a[2] ^ a[0]};
  endfunction

  function automatic logic [7:0] sbox(logic [7:0] b, logic inverse);
    nibble_t high, low, norm, scale;
    logic [7:0] reciprocal;

    {high, low} = inverse ? apply(InverseIn, b ^ kt_aes_field_pkg::AffineConstant) :
        apply(ForwardIn, b);
    norm = times(high, low) ^ times(NormOfY, square(high ^ low));
    for (int i = 0; i < 4; i++) scale[i] = Reciprocals[i][norm];
    reciprocal = {times(low, scale), times(high, scale)};
    return inverse ? apply(
        InverseOut, reciprocal
    ) : apply(
        ForwardOut, reciprocal
    ) ^ kt_aes_field_pkg::AffineConstant;
  endfunction
endpackage
