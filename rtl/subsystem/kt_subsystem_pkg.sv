// The ports of the two foundry parts, and the service bus's map. kt_root.h has the same numbers.
package kt_subsystem_pkg;
  localparam int unsigned MaxDomains = 5;
  localparam int unsigned OtpWords = 8192;
  localparam int unsigned PufWords = 2048;
  localparam int unsigned RecordWords = 128;

  localparam int unsigned PufKeyWords = 1536;  // The lowest, which only the secure element reads.
  localparam int unsigned OtpCounterWords = 64;  // The lowest, which the master may program too.

  typedef logic [MaxDomains-1:0] domains_t;

  // Held until the cycle of its answer, which may take any time.
  typedef struct packed {
    logic valid;
    logic burn;  // Sets the bits that `data` has. No bit is ever cleared.
    logic [$clog2(OtpWords)-1:0] word;
    logic [31:0] data;
  } otp_req_t;

  // Likewise. The response to a challenge differs from chip to chip, and a little each time.
  typedef struct packed {
    logic valid;
    logic [$clog2(PufWords)-1:0] challenge;
  } puf_req_t;

  typedef struct packed {
    logic valid;
    logic [31:0] data;
  } part_rsp_t;

  // By bits 17:16 of an address. With bit 26 it is in the window instead, where bits 23:20 are the
  // highest four of a domain's address and bits 19:0 its lowest.
  typedef enum logic [1:0] {
    AreaRegisters,
    AreaRecord,
    AreaOtp,
    AreaPuf
  } area_e;
endpackage
