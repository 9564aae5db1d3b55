// What the lattice engine's units share. kt_lattice_rom_pkg has the instruction set, from
// src/keytile/microcode/lattice/machine.py.
package kt_lattice_pkg;
  import kt_lattice_rom_pkg::*;

  localparam int unsigned InSignature = 2;
  localparam int unsigned InLongKey = 3;  // A public or an expanded key.
  localparam int unsigned InCiphertext = 4;
  localparam int unsigned InPrefix = 4;  // What M' has before the message (FIPS 204, 5.2 and 5.4).
  localparam int unsigned InMessage = 5;
  localparam int unsigned OutPublic = 1;

  localparam int unsigned KemQ = 3329;
  localparam int unsigned DsaQ = 8380417;
  localparam int unsigned MatrixSlots = 56;  // A[i][j] is in slot i + 8j.
  localparam int unsigned FieldBits = 20;  // The most that a coefficient is packed into.

  typedef logic [22:0] coefficient_t;  // Always below q.
  typedef logic [FieldBits-1:0] field_t;
  typedef logic [63:0] word_t;
  typedef logic [7:0] count_t;  // Of bits in the gearbox.
  typedef logic [$clog2(BufferBytes)-1:0] address_t;
  typedef logic [$clog2($size(Program)/4)-1:0] pc_t;

  // An access to some coefficients in a row.
  typedef struct packed {
    logic valid;
    logic [5:0] slot;
    logic [7:0] first;
  } place_t;

  typedef struct packed {
    logic valid;
    address_t at;
    logic [7:0] data;
  } byte_write_t;

  // What the microcode may ask about its job.
  typedef struct packed {logic seed, nonce, prefix, message, secret, mu;} job_traits_t;

  function automatic coefficient_t modulus(logic kem);
    return coefficient_t'(kem ? KemQ : DsaQ);
  endfunction

  // From between -q and q.
  function automatic coefficient_t lift(logic [23:0] number, coefficient_t q);
    return number[22:0] + (number[23] ? q : '0);
  endfunction

  function automatic coefficient_t subtract(coefficient_t a, coefficient_t b, coefficient_t q);
    return lift(24'(a) - 24'(b), q);
  endfunction

  function automatic coefficient_t add(coefficient_t a, coefficient_t b, coefficient_t q);
    return lift(24'(a) + 24'(b) - 24'(q), q);
  endfunction

  // A limit of zero is none.
  function automatic logic exceeds(logic [23:0] number, coefficient_t limit);
    logic [23:0] room = 24'(limit) + (number[23] ? number : ~number) + 24'(!number[23]);
    return limit != 0 && room[23];
  endfunction

  // What the forms Centered and Short subtract a coefficient from.
  function automatic field_t bias(form_e form, logic [4:0] width);
    return field_t'((22'd1 << width) >> (form == FormShort ? 2 : 1));
  endfunction

  function automatic field_t low_bits(field_t field, logic [4:0] width);
    return field & ~({FieldBits{1'b1}} << width);
  endfunction
endpackage
