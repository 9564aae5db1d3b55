  // Jobs whose data goes through the registers. A beat is written as the standards print it.
  localparam [15:0] Unseal = 16'h18, Engines = 16'h80;
  localparam [15:0] Status = 16'h00, DataIn = 16'h10, DataOut = 16'h14;
  localparam [15:0] Command = 16'h80, FirstSize = 16'h8c;
  localparam integer InReady = 8, OutValid = 9, Busy = 31;

  reg [15:0] engine;
  reg [127:0] kept[0:63];

  function [31:0] swapped(input [31:0] value);
    swapped = {value[7:0], value[15:8], value[23:16], value[31:24]};
  endfunction

  task operand(input [15:0] index, input [31:0] bytes);
    write(engine + FirstSize + 8 * index, bytes);
  endtask

  task start(input [5:0] purpose, input [15:0] options);
    write(engine + Command, {options, 4'd1, 6'b0, purpose});
  endtask

  task await_bit(input integer index);
    begin
      read(engine + Status);
      while (answer[Busy] && !answer[index]) read(engine + Status);
      if (answer[index] !== 1) $fatal(1, "FAIL: the job ended early, with status %h", answer);
    end
  endtask

  task give(input integer bytes, input [127:0] beat);
    integer i;
    begin
      await_bit(InReady);
      for (i = 0; 4 * i < bytes; i = i + 1) write(engine + DataIn, swapped(beat[127-32*i-:32]));
    end
  endtask

  // Keeps some whole beats of an output.
  task take(input integer bytes);
    integer i;
    for (i = 0; 4 * i < bytes; i = i + 1) begin
      if (i % 4 == 0) await_bit(OutValid);
      read(engine + DataOut);
      kept[i/4] = {kept[i/4][95:0], swapped(answer)};
    end
  endtask

  task resume(input integer bytes);
    integer i;
    for (i = 0; 16 * i < bytes; i = i + 1) give(16, kept[i]);
  endtask

  task check(input [127:0] beat);
    begin
      take(16);
      if (kept[0] !== beat) $fatal(1, "FAIL: found %h, and not %h", kept[0], beat);
    end
  endtask

  task outcome(input [31:0] error);
    begin
      read(engine + Status);
      while (answer[Busy]) read(engine + Status);
      require(answer, error);
    end
  endtask

  initial begin
    reset;
    write(Unseal, 32'h4b54494c);
    write(Engines, 32'hff);
    check_engines;
    pass;
  end
