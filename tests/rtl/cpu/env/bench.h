// The devices of kt_cpu_bench. Any address outside them and the memory answers with an error.
#pragma once

#define EXIT 0x100    // A write ends the run; zero is success.
#define REPORT 0x104  // A write hands the test one word.
#define LINES 0x108   // A write sets the three interrupt lines.
#define ALARM 0x10c   // A write raises the timer's line that many cycles later.
#define SLEPT 0x110   // The cycles so far with sleeping_o high.
#define MODES 0x114   // `privileged` of this load in bit 0, and of the last fetch in bit 1.

#define LINE_SOFTWARE 1
#define LINE_TIMER 2
#define LINE_EXTERNAL 4
