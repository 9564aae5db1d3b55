// The regions of physical memory protection, and what they permit (privileged manual, 3.7).
package kt_cpu_pmp_pkg;
  localparam int unsigned Regions = 8;

  typedef logic [31:5] granule_t;  // The address of 32 bytes, which no aligned access straddles.

  typedef enum logic [1:0] {
    MatchOff,
    MatchTor,
    MatchNa4,  // Finer than a granule, so never stored.
    MatchNapot
  } match_e;

  typedef struct packed {
    logic execute;
    logic write;
    logic read;
  } rights_t;

  typedef struct packed {
    logic locked;
    match_e match;
    rights_t rights;
    logic [31:4] address;  // Bit 4 only tells the size of a NAPOT region.
  } region_t;

  typedef region_t [Regions-1:0] regions_t;

  // The lowest region that holds the granule decides.
  function automatic rights_t rights_at(regions_t regions, granule_t granule, logic machine);
    logic [Regions:0] below = '0;  // Bit i + 1: the granule is below region i's address.
    rights_t rights = {3{machine}};
    for (int i = 0; i < Regions; i++) below[i+1] = granule < regions[i].address[31:5];
    for (int i = Regions - 1; i >= 0; i--) begin
      region_t region = regions[i];
      granule_t offset_bits = granule_t'((region.address ^ (region.address + 28'd1)) >> 1);
      logic in_napot = ((granule ^ region.address[31:5]) & ~offset_bits) == '0;
      logic in_tor = below[i+1] && !below[i];
      if (region.match == MatchNapot && in_napot || region.match == MatchTor && in_tor) begin
        rights = machine && !region.locked ? '1 : region.rights;
      end
    end
    return rights;
  endfunction
endpackage
