// Physical memory protection: the pmpcfg and pmpaddr registers, and a check for each memory port.
module kt_cpu_pmp
  import kt_cpu_pkg::*;
  import kt_cpu_pmp_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         csr_access_i,   // csr_i is a pmpcfg or a pmpaddr.
    input  logic         csr_write_i,    // It is, and takes csr_written_i on this edge.
    input  logic  [11:0] csr_i,
    input  word_t        csr_written_i,
    output word_t        csr_value_o,

    // Both checks answer within the cycle.
    input  granule_t fetch_granule_i,
    input  logic     fetch_machine_i,
    output logic     fetch_denied_o,
    input  granule_t data_granule_i,
    input  logic     data_machine_i,
    input  logic     data_write_i,
    output logic     data_denied_o
);
  regions_t regions_q;
  logic any_locked_q;  // Until then, machine mode needs no check, which saves simulation time.

  function automatic logic [7:0] pmpcfg(region_t region);
    return {region.locked, 2'b0, region.match, region.rights};
  endfunction

  // The bits below a granule read as ones in a NAPOT region, and as zeros in any other.
  function automatic word_t pmpaddr(region_t region);
    return 32'({
      region.address[31:5], {region.address[4], 2'b11} & {3{region.match == MatchNapot}}
    });
  endfunction

  // NA4 becomes NAPOT, and the right to write needs the right to read.
  function automatic region_t configured(region_t region, logic [7:0] setting);
    region.locked = setting[7];
    region.match = setting[4:3] == MatchNa4 ? MatchNapot : match_e'(setting[4:3]);
    region.rights = setting[2:0];
    region.rights.write &= region.rights.read;
    return region;
  endfunction

  // A locked TOR region also holds the address below it.
  function automatic logic address_locked(int i);
    region_t above = regions_q[(i+1)%Regions];
    return regions_q[i].locked || i + 1 < Regions && above.locked && above.match == MatchTor;
  endfunction

  always_comb begin
    csr_value_o = '0;
    if (csr_access_i) begin
      for (int i = 0; i < Regions; i++) begin
        if (csr_i == Pmpcfg0 + 12'(i / 4)) csr_value_o[8*(i%4)+:8] = pmpcfg(regions_q[i]);
        if (csr_i == Pmpaddr0 + 12'(i)) csr_value_o = pmpaddr(regions_q[i]);
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      regions_q <= '0;
      any_locked_q <= 1'b0;
    end else if (csr_write_i) begin
      for (int i = 0; i < Regions; i++) begin
        if (csr_i == Pmpcfg0 + 12'(i / 4) && !regions_q[i].locked) begin
          regions_q[i] <= configured(regions_q[i], csr_written_i[8*(i%4)+:8]);
          if (csr_written_i[8*(i%4)+7]) any_locked_q <= 1'b1;
        end
        if (csr_i == Pmpaddr0 + 12'(i) && !address_locked(i)) begin
          regions_q[i].address <= csr_written_i[29:2];
        end
      end
    end
  end

  rights_t fetch_rights, data_rights;

  always_comb begin
    fetch_rights = '1;
    if (!fetch_machine_i || any_locked_q) begin
      fetch_rights = rights_at(regions_q, fetch_granule_i, fetch_machine_i);
    end
  end

  always_comb begin
    data_rights = '1;
    if (!data_machine_i || any_locked_q) begin
      data_rights = rights_at(regions_q, data_granule_i, data_machine_i);
    end
  end

  assign fetch_denied_o = !fetch_rights.execute;
  assign data_denied_o = !(data_write_i ? data_rights.write : data_rights.read);

  logic unused;
  assign unused = ^{fetch_rights.read, fetch_rights.write, data_rights.execute};
endmodule
