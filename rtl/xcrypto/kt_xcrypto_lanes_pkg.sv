// A word as lanes of 2^width bits.
package kt_xcrypto_lanes_pkg;
  import kt_xcrypto_pkg::*;

  // The lowest bit of each lane.
  function automatic word_t lane_ones(width_t width);
    case (width)
      3'd1: return 32'h5555_5555;
      3'd2: return 32'h1111_1111;
      3'd3: return 32'h0101_0101;
      3'd4: return 32'h0001_0001;
      default: return 32'h0000_0001;
    endcase
  endfunction

  // The lane that holds a bit.
  function automatic word_t lane_around(width_t width, int position);
    case (width)
      3'd1: return 32'h3 << position / 2 * 2;
      3'd2: return 32'hf << position / 4 * 4;
      3'd3: return 32'hff << position / 8 * 8;
      3'd4: return 32'hffff << position / 16 * 16;
      default: return '1;
    endcase
  endfunction

  // The top bits stay out of the adder, so no carry leaves a lane. And a - b is ~(~a + b).
  function automatic word_t lane_sums(width_t width, word_t a, word_t b, logic subtract);
    word_t tops = lane_ones(width) >> 1 | 32'h8000_0000;
    word_t first = a ^ {32{subtract}};
    return (first & ~tops) + (b & ~tops) ^ (first ^ b) & tops ^ {32{subtract}};
  endfunction

  // One half of each of the products, which are twice as wide as the lanes.
  function automatic word_t lane_halves(width_t width, logic [63:0] products, logic high);
    word_t halves = '0;
    for (int w = 1; w <= WholeWord; w++) begin
      word_t lows, highs;
      for (int i = 0; i < 32; i++) begin
        lows[i] = products[i+(i>>w<<w)];
        highs[i] = products[i+(i>>w<<w)+(1<<w)];
      end
      halves |= lows & {32{width == 3'(w) && !high}} | highs & {32{width == 3'(w) && high}};
    end
    return halves;
  endfunction
endpackage
