// The tile's registers as the coupled commands use them: the key port's, or else an engine's.
package kt_coupled_registers_pkg;
  import kt_codes_pkg::*;
  import kt_coupled_pkg::*;
  import kt_job_regs_map_pkg::*;

  localparam logic [15:0] KeyPage = 16'h100, FirstEnginePage = 16'h200, UserWindow = 16'h8000;

  typedef enum logic [3:0] {
    RegisterStatus,
    RegisterPolicy,
    RegisterErase,
    RegisterInSize,
    RegisterOutSize,
    RegisterCommand,
    RegisterDataIn,
    RegisterDataOut,
    RegisterAbort
  } register_e;

  typedef struct packed {
    error_e error;
    logic busy;
    kt_key_pkg::slot_set_t empty;
  } status_t;

  typedef struct packed {
    logic [15:0] offset;
    logic [31:0] data;
  } write_t;

  function automatic status_t status_of(order_t order, logic [31:0] word);
    return
    '{
        error: error_e'(word[StatusErrorBit+:$bits(error_e)]),
        busy: on_keys(order) ? word[kt_key_regs_map_pkg::StatusBusyBit] : word[StatusBusyBit],
        empty: word[kt_key_regs_map_pkg::StatusEmptyBit+:kt_key_pkg::Slots]
    }
    ;
  endfunction

  function automatic owner_e owner(order_t order);
    return order.machine ? OwnerSupervisor : OwnerUser;
  endfunction

  // Whether a POLICY register shows a key that this owner's command has loaded.
  function automatic logic is_loaded(logic [31:0] policy, order_t order);
    return policy[kt_key_regs_map_pkg::Policy0PurposeBit+:$bits(purpose_e)] == PurposeCoupled &&
        policy[kt_key_regs_map_pkg::Policy0OwnerBit+:$bits(owner_e)] == owner(order);
  endfunction

  function automatic write_t key_access(register_e register, order_t order, choice_t choice);
    logic [31:0] slot = 32'(choice.slot) << kt_key_regs_map_pkg::CommandSlotBit;
    logic [31:0] purpose = 32'(PurposeCoupled) << kt_key_regs_map_pkg::CommandPurposeBit;
    logic [31:0] bytes = 32'(order.in_bytes) << kt_key_regs_map_pkg::CommandBytesBit;
    logic [31:0] imports = 32'(KeyActionImport) | slot | purpose | bytes;
    case (register)
      RegisterPolicy: return '{kt_key_regs_map_pkg::Policy0 + 16'({choice.slot, 2'b0}), '0};
      RegisterErase: return '{kt_key_regs_map_pkg::Command, 32'(KeyActionErase) | slot};
      RegisterCommand: return '{kt_key_regs_map_pkg::Command, imports};
      RegisterDataIn: return '{kt_key_regs_map_pkg::DataIn, '0};
      RegisterAbort: return '{kt_key_regs_map_pkg::Control, 32'd1};
      default: return '{kt_key_regs_map_pkg::Status, '0};
    endcase
  endfunction

  function automatic write_t job_access(register_e register, order_t order, choice_t choice);
    logic [31:0] command = 32'(PathRegisters) << CommandPathBit;
    command |= 32'(order.options) << CommandOptionsBit;
    case (order.action)
      ActionAes: begin
        command |= 32'(choice.purpose) | 1 << CommandKeyedBit;
        command |= 32'(choice.slot) << CommandKeySlotBit;
        command |= 32'(is_one_block(order)) << CommandOneBlockBit;
      end
      ActionSha3: command |= 32'(PurposeHash);
      default: command |= 32'(PurposeRandom);
    endcase
    case (register)
      RegisterInSize: return '{on_rng(order) ? In3Size : In4Size, 32'(order.in_bytes)};
      RegisterOutSize: return '{Out0Size, 32'(order.out_bytes)};
      RegisterCommand: return '{Command, command};
      RegisterDataIn: return '{DataIn, '0};
      RegisterDataOut: return '{DataOut, '0};
      RegisterAbort: return '{Control, 32'd1};
      default: return '{Status, '0};
    endcase
  endfunction

  function automatic kt_reg_pkg::reg_req_t request(register_e register, order_t order,
                                                   choice_t choice, logic [31:0] word);
    logic [15:0] base = FirstEnginePage + 16'({engine(order), 8'b0});
    write_t access = job_access(register, order, choice);
    if (on_keys(order)) {base, access} = {KeyPage, key_access(register, order, choice)};
    return
    '{
        valid: 1'b1,
        write: !(register inside {RegisterStatus, RegisterPolicy, RegisterDataOut}),
        owner: owner(order),
        address: (order.machine ? '0 : UserWindow) | base | access.offset,
        data: register == RegisterDataIn ? word : access.data
    }
    ;
  endfunction
endpackage
