// Runs a grid on one CPU thread. Where a kernel has barriers, each item is a fibre.
#include <ucontext.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "place.h"
#include "stand-in.h"

namespace {
constexpr size_t STACK_BYTES = 64 << 10;

// The compiler's own jumps, unlike swapcontext, make no system call.
struct Jump {
    void *buffer[5];
};

struct Fibre {
    Jump resume;
    bool finished;
};

Jump scheduler;
Fibre fibres[1024];
unsigned fibres_started;
Fibre *running;
const CUfunc_st *running_kernel;
void **running_parameters;

[[gnu::noipa]] void jump_to(Jump &target) { __builtin_longjmp(target.buffer, 1); }

[[gnu::noipa]] void switch_over(Jump &from, Jump &to) {
    if (__builtin_setjmp(from.buffer) == 0) {
        jump_to(to);
    }
}

void yield() { switch_over(running->resume, scheduler); }

void serve_items() {
    while (true) {
        yield();
        running_kernel->run_item(running_parameters);
        running->finished = true;
    }
}

[[gnu::noipa]] void start_fibre() {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = malloc(STACK_BYTES);
    context.uc_stack.ss_size = STACK_BYTES;
    makecontext(&context, serve_items, 0);
    running = &fibres[fibres_started++];
    if (__builtin_setjmp(scheduler.buffer) == 0) {
        setcontext(&context);
    }
}

void run_block_in_phases(Place &place, unsigned threads) {
    unsigned finished = 0;
    while (finished == 0) {
        for (unsigned item = threads; item-- > 0;) {
            place.thread.x = item;
            running = &fibres[item];
            running->finished = false;
            switch_over(scheduler, running->resume);
            finished += running->finished;
        }
    }
    if (finished < threads) {
        fprintf(stderr, "CUDA stand-in: some items of a block left while others wait at a barrier\n");
        abort();
    }
}
}

// Blocks and items run backwards, since nothing may depend on their order.
void run_grid(const CUfunc_st &kernel, unsigned blocks, unsigned threads, void **parameters) {
    Place &place = *kernel.place;
    place = {{0, 0, 0}, {0, 0, 0}, {threads, 1, 1}, {blocks, 1, 1}, yield};
    running_kernel = &kernel;
    running_parameters = parameters;
    while (kernel.has_barriers && fibres_started < threads) {
        start_fibre();
    }
    for (place.block.x = blocks; place.block.x-- > 0;) {
        if (kernel.has_barriers) {
            run_block_in_phases(place, threads);
            continue;
        }
        for (place.thread.x = threads; place.thread.x-- > 0;) {
            kernel.run_item(parameters);
        }
    }
}
