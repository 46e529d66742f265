// A C interface to a Verilated design. `pins.h` defines PINS(X) as X(name) for each pin.
#include <cstring>
#include <mutex>
#include <string>

#include "Vtop.h"
#include "pins.h"
#include "verilated.h"

namespace {

struct Halt {
    std::string reason;
};

[[noreturn]] void halt(const char* what, const char* file, int line) {
    throw Halt{std::string(what) + " at " + (file ? file : "") + ":" + std::to_string(line)};
}

struct Context : VerilatedContext {
    explicit Context(int seed) {
        threads(1);
        // Every register and memory powers up at random, so reset has to do its work.
        randReset(2);
        randSeed(seed);
    }
};

struct Model {
    Context context;
    Vtop top;
    std::string halted;

    explicit Model(int seed) : context(seed), top(&context) {}
};

}  // namespace

void vl_finish(const char* file, int line, const char*) { halt("$finish", file, line); }
void vl_stop(const char* file, int line, const char*) { halt("$stop", file, line); }
void vl_fatal(const char* file, int line, const char*, const char* message) {
    halt(message, file, line);
}

#pragma GCC visibility push(default)
extern "C" {

Model* crosslane_new(int seed) {
    // Seeding one model restarts the random numbers of every thread.
    static std::mutex seeding;
    const std::lock_guard<std::mutex> lock(seeding);
    return new Model(seed);
}

void crosslane_delete(Model* model) {
    Verilated::threadContextp(&model->context);
    delete model;
}

void* crosslane_pin(Model* model, const char* name, size_t* bytes) {
#define FIND(pin)                       \
    if (!std::strcmp(name, #pin)) {     \
        *bytes = sizeof model->top.pin; \
        return &model->top.pin;         \
    }
    PINS(FIND)
    return nullptr;
}

// Returns null, or why the simulation has ended.
const char* crosslane_clock(Model* model, bool high) {
    // A thread may run several models, and a model may move between threads.
    Verilated::threadContextp(&model->context);
    try {
        model->top.clock = high;
        model->top.eval();
        return nullptr;
    } catch (const Halt& halt) {
        model->halted = halt.reason;
        return model->halted.c_str();
    }
}
}
#pragma GCC visibility pop
