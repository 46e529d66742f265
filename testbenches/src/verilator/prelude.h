// Included ahead of everything that Verilator compiles.
#include <cstdio>

// What the Verilog prints must not mix with the program's results.
#define VL_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)
#define VL_VPRINTF(format, values) std::vfprintf(stderr, format, values)

// The shim turns these into a message instead of the end of the process.
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
