// A libcuda.so.1 that reports an H100's limits and computes on the CPU. It has what TornadoVM and
// the library call, and no more. It shows neither speed nor what a warp does.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "stand-in.h"

// Tests read and set these.
extern "C" {
// Buffers of this size and above are refused.
long refused_bytes = 1L << 62;
// Each counts the calls down, and fails the one that reaches 0.
long launch_countdown, write_countdown, read_countdown;
// Makes every call fail from now on, as a kernel's stray access does.
long context_lost;
// Makes the routines of the libraries give answers that are slightly wrong.
long routines_spoilt;
long launches, waits;
}

namespace {
struct Queue {
    std::deque<std::function<void()>> work;
    size_t done = 0;

    size_t end() const { return done + work.size(); }

    void run_to(size_t position) {
        for (; done < position; done++, work.pop_front()) {
            if (!context_lost) {
                work.front()();
            }
        }
    }
};

// Never destroyed, since TornadoVM calls in while the process ends.
std::recursive_mutex &driver_lock = *new std::recursive_mutex;
std::map<const char *, size_t> &allocations = *new std::map<const char *, size_t>;
std::set<Queue *> &open_queues = *new std::set<Queue *>;
thread_local CUcontext current_context;

bool is_due(long &countdown) { return countdown > 0 && --countdown == 0; }

CUresult status() { return context_lost ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS; }

void *address(CUdeviceptr pointer) { return reinterpret_cast<void *>(pointer); }
}

struct CUctx_st {};

struct CUstream_st {
    std::shared_ptr<Queue> queue = std::make_shared<Queue>();
};

struct CUevent_st {
    std::shared_ptr<Queue> queue = std::make_shared<Queue>();
    size_t position = 0;
};

void enqueue(CUstream stream, std::function<void()> work) {
    std::lock_guard lock(driver_lock);
    stream->queue->work.push_back(std::move(work));
}

bool has_context() { return current_context != nullptr && !context_lost; }

bool is_on_device(const void *first, size_t bytes) {
    std::lock_guard lock(driver_lock);
    auto after = allocations.upper_bound(static_cast<const char *>(first));
    if (after == allocations.begin()) {
        return false;
    }
    auto [start, size] = *std::prev(after);
    return static_cast<const char *>(first) + bytes <= start + size;
}

// The device

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }

CUresult cuDriverGetVersion(int *version) {
    *version = CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
    *count = 1;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice) {
    snprintf(name, length, "Stand-in for an H100");
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice) {
    *bytes = size_t{16} << 30;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice) {
    static const std::map<CUdevice_attribute, int> limits = {
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10},
        {CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 64 << 10},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 132},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 9}};
    *value = limits.count(attribute) ? limits.at(attribute) : 0;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult, const char **name) {
    *name = "the stand-in's error";
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text) { return cuGetErrorName(error, text); }

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *, unsigned, CUdevice) {
#else
CUresult cuCtxCreate(CUcontext *context, unsigned, CUdevice) {
#endif
    *context = current_context = new CUctx_st;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    current_context = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize() { return status(); }

CUresult cuCtxDestroy(CUcontext) { return CUDA_SUCCESS; }

// Memory

CUresult cuMemAlloc(CUdeviceptr *pointer, size_t bytes) {
    std::lock_guard lock(driver_lock);
    void *memory;
    if (!has_context() || long(bytes) >= refused_bytes || posix_memalign(&memory, 256, bytes) != 0) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    // NaN, so that reading what was never written shows.
    memset(memory, 0xff, std::min(bytes, size_t{64} << 20));
    allocations[static_cast<char *>(memory)] = bytes;
    *pointer = reinterpret_cast<CUdeviceptr>(memory);
    return CUDA_SUCCESS;
}

// Like the real one, it first waits for the whole device.
CUresult cuMemFree(CUdeviceptr pointer) {
    std::lock_guard lock(driver_lock);
    for (Queue *queue : open_queues) {
        queue->run_to(queue->end());
    }
    if (allocations.erase(static_cast<char *>(address(pointer))) == 0) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    free(address(pointer));
    return status();
}

CUresult cuMemHostRegister(void *, size_t, unsigned) { return status(); }

CUresult cuMemHostUnregister(void *) { return status(); }

CUresult cuMemsetD8(CUdeviceptr target, unsigned char value, size_t bytes) {
    if (!is_on_device(address(target), bytes)) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    memset(address(target), value, bytes);
    return status();
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr target, const void *source, size_t bytes, CUstream stream) {
    if (is_due(write_countdown) || !is_on_device(address(target), bytes)) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    enqueue(stream, [=] { memcpy(address(target), source, bytes); });
    return status();
}

CUresult cuMemcpyDtoHAsync(void *target, CUdeviceptr source, size_t bytes, CUstream stream) {
    if (is_due(read_countdown) || !is_on_device(address(source), bytes)) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    enqueue(stream, [=] { memcpy(target, address(source), bytes); });
    return status();
}

// This waits for no stream, as TornadoVM's are all non-blocking.
CUresult cuMemcpyDtoH(void *target, CUdeviceptr source, size_t bytes) {
    if (!has_context() || !is_on_device(address(source), bytes)) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    memcpy(target, address(source), bytes);
    return CUDA_SUCCESS;
}

// Streams and events

CUresult cuStreamCreate(CUstream *stream, unsigned) {
    std::lock_guard lock(driver_lock);
    *stream = new CUstream_st;
    open_queues.insert((*stream)->queue.get());
    return status();
}

CUresult cuStreamSynchronize(CUstream stream) {
    std::lock_guard lock(driver_lock);
    waits++;
    stream->queue->run_to(stream->queue->end());
    return status();
}

CUresult cuStreamDestroy(CUstream stream) {
    std::lock_guard lock(driver_lock);
    CUresult result = cuStreamSynchronize(stream);
    open_queues.erase(stream->queue.get());
    delete stream;
    return result;
}

CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus *capturing) {
    *capturing = CU_STREAM_CAPTURE_STATUS_NONE;
    return status();
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned) {
    if (event->queue != stream->queue) {
        enqueue(stream, [recorded = *event] { recorded.queue->run_to(recorded.position); });
    }
    return status();
}

CUresult cuEventCreate(CUevent *event, unsigned) {
    *event = new CUevent_st;
    return status();
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
    std::lock_guard lock(driver_lock);
    *event = {stream->queue, stream->queue->end()};
    return status();
}

CUresult cuEventQuery(CUevent event) {
    std::lock_guard lock(driver_lock);
    return event->queue->done < event->position ? CUDA_ERROR_NOT_READY : status();
}

CUresult cuEventSynchronize(CUevent event) {
    std::lock_guard lock(driver_lock);
    waits++;
    event->queue->run_to(event->position);
    return status();
}

CUresult cuEventDestroy(CUevent event) {
    delete event;
    return status();
}

// Launches

CUresult cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction, CUoccupancyB2DSize, size_t, int) {
    *blocks = 132;
    *threads = 256;
    return status();
}

CUresult cuLaunchKernel(CUfunction kernel, unsigned blocks, unsigned blocks_y, unsigned blocks_z, unsigned threads,
                        unsigned threads_y, unsigned threads_z, unsigned, CUstream stream, void **parameters,
                        void **) {
    launches++;
    bool is_a_line = blocks_y * blocks_z * threads_y * threads_z == 1;
    if (is_due(launch_countdown) || !is_a_line || threads == 0 || threads > 1024) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    std::vector<long> values(kernel->parameters);
    for (int p = 0; p < kernel->parameters; p++) {
        values[p] = parameters[p] ? *static_cast<long *>(parameters[p]) : 0;
    }
    enqueue(stream, [=]() mutable {
        std::vector<void *> places;
        for (long &value : values) {
            places.push_back(&value);
        }
        run_grid(*kernel, blocks, threads, places.data());
    });
    return status();
}
