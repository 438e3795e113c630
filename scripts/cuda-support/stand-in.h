// What the parts of the stand-in for NVIDIA's driver and libraries share.
#pragma once
#include <cuda.h>

#include <functional>
#include <string>

// A kernel that was compiled for the CPU.
struct CUfunc_st {
    void (*run_item)(void **parameters);
    struct Place *place;
    int parameters;
    bool has_barriers;
};

extern "C" long routines_spoilt;

// Puts work on a stream. It runs as late as CUDA allows, so that a missing wait shows.
void enqueue(CUstream stream, std::function<void()> work);

// Whether this thread has a context, and it has not been lost.
bool has_context();

// Whether these bytes lie within one allocation on the device.
bool is_on_device(const void *first, size_t bytes);

// Runs all items of a one-dimensional grid.
void run_grid(const CUfunc_st &kernel, unsigned blocks, unsigned threads, void **parameters);
