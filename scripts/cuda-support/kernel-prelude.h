// Makes C++ of the CUDA C that TornadoVM prints. It includes no system header, to compile quickly.
#include "place.h"

extern "C" {
Place stand_in_place;
}

#define threadIdx stand_in_place.thread
#define blockIdx stand_in_place.block
#define blockDim stand_in_place.threads
#define gridDim stand_in_place.blocks
#define __syncthreads() stand_in_place.barrier()
#define __global__
#define __device__
#define __shared__ static

namespace device_math {
#define UNARY(name)                                                \
    inline float name(float x) { return __builtin_##name##f(x); } \
    inline double name(double x) { return __builtin_##name(x); }
#define BINARY(name)                                                           \
    inline float name(float x, float y) { return __builtin_##name##f(x, y); } \
    inline double name(double x, double y) { return __builtin_##name(x, y); }
UNARY(sqrt) UNARY(fabs) UNARY(floor) UNARY(ceil) UNARY(exp) UNARY(log)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(tanh) UNARY(asin) UNARY(acos) UNARY(atan)
BINARY(pow) BINARY(atan2)

template <class T> bool isnan(T x) { return x != x; }
template <class T> T abs(T x) { return x < 0 ? -x : x; }
}
using namespace device_math;

// Every parameter is a pointer or a number that is no larger.
template <class... Parameter> struct Caller {
    template <int... Index> static void call(void (*kernel)(Parameter...), void **values) {
        kernel(*static_cast<Parameter *>(values[Index])...);
    }
};

template <class... Parameter> constexpr int count_parameters(void (*)(Parameter...)) {
    return sizeof...(Parameter);
}

template <class... Parameter> void call(void (*kernel)(Parameter...), void **values) {
    Caller<Parameter...>::template call<__integer_pack(int(sizeof...(Parameter)))...>(kernel, values);
}

#define ENTRY_POINT(kernel)                                                   \
    extern "C" void stand_in_run(void **values) { call(kernel, values); } \
    extern "C" const int stand_in_parameters = count_parameters(kernel);
