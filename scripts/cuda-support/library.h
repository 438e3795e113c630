// What the stand-ins for cuBLAS and cuSOLVER share. They are compiled against NVIDIA's headers, so
// a function that differs from the real one in any parameter does not compile.
#pragma once
#include <algorithm>
#include <cstdint>

#include "stand-in.h"

// Whether a matrix by columns is legal, aligned, and all in one allocation on the device.
template <class T> bool fits(const T *first, long rows, long cols = 1, long leading = 0) {
    leading = cols == 1 && leading == 0 ? rows : leading;
    return rows > 0 && cols > 0 && leading >= rows && reinterpret_cast<uintptr_t>(first) % sizeof(T) == 0 &&
           is_on_device(first, sizeof(T) * (leading * (cols - 1) + rows));
}

template <class Real> void spoil_if_asked(Real *number) {
    *number *= routines_spoilt ? 1.01 : 1;
}
