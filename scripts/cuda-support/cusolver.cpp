// The functions of cuSOLVER that the library calls, computed by LAPACK.
#include <cusolverDn.h>

#include <cstring>

#define LAPACK_COMPLEX_CUSTOM
#define lapack_complex_float cuComplex
#define lapack_complex_double cuDoubleComplex
#include <lapacke.h>

#include "library.h"

struct cusolverDnContext {
    cudaStream_t stream;
};

namespace {
char letter(cublasFillMode_t half) { return half == CUBLAS_FILL_MODE_UPPER ? 'U' : 'L'; }

int workspace(int m, int n) { return 3 * (m + n); }

cusolverStatus_t tell_workspace(int m, int n, int *elements) {
    *elements = workspace(m, n);
    return has_context() ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;
}

// The workspace is overwritten, so that one that overlaps anything shows.
template <class T>
cusolverStatus_t submit(cusolverDnHandle_t handle, bool is_valid, T *space, int needed, int *status,
                        std::function<int()> work) {
    if (!has_context() || handle->stream == nullptr) {
        return CUSOLVER_STATUS_NOT_INITIALIZED;
    }
    if (!is_valid || !fits(space, needed) || !fits(status, 1)) {
        return CUSOLVER_STATUS_INVALID_VALUE;
    }
    enqueue(handle->stream, [=] {
        *status = work();
        memset(static_cast<void *>(space), 0xff, sizeof(T) * needed);
    });
    return CUSOLVER_STATUS_SUCCESS;
}

template <class Real, class T> int spoilt(T *first, int status) {
    spoil_if_asked(reinterpret_cast<Real *>(first));
    return status;
}
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType type, int *value) {
    *value = type == MAJOR_VERSION ? CUSOLVER_VER_MAJOR : CUSOLVER_VER_MINOR;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    LAPACKE_set_nancheck(0);
    *handle = new cusolverDnContext{};
    return has_context() ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

// cuSOLVER does not say what a pivot that is not positive leaves, so here it looks healthy.
#define ROUTINES(P, p, T, Real, evd)                                                                               \
    cusolverStatus_t cusolverDn##P##potrf_bufferSize(cusolverDnHandle_t, cublasFillMode_t, int n, T *, int,        \
                                                     int *elements) {                                              \
        return tell_workspace(n, n, elements);                                                                     \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##potrf(cusolverDnHandle_t handle, cublasFillMode_t half, int n, T *a, int lda,  \
                                          T *space, int elements, int *status) {                                   \
        return submit(handle, fits(a, n, n, lda) && elements >= workspace(n, n), space, elements, status, [=] {    \
            int failed = LAPACKE_##p##potrf(LAPACK_COL_MAJOR, letter(half), n, a, lda);                            \
            if (failed > 0) {                                                                                      \
                a[(failed - 1) * (lda + 1L)] = T{1};                                                               \
            }                                                                                                      \
            return spoilt<Real>(a, failed);                                                                        \
        });                                                                                                        \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##getrf_bufferSize(cusolverDnHandle_t, int m, int n, T *, int, int *elements) {  \
        return tell_workspace(m, n, elements);                                                                     \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##getrf(cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *space,        \
                                          int *pivots, int *status) {                                              \
        bool is_valid = fits(a, m, n, lda) && fits(pivots, std::min(m, n));                                        \
        return submit(handle, is_valid, space, workspace(m, n), status,                                            \
                      [=] { return spoilt<Real>(a, LAPACKE_##p##getrf(LAPACK_COL_MAJOR, m, n, a, lda, pivots)); }); \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##geqrf_bufferSize(cusolverDnHandle_t, int m, int n, T *, int, int *elements) {  \
        return tell_workspace(m, n, elements);                                                                     \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##geqrf(cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *taus,         \
                                          T *space, int elements, int *status) {                                   \
        bool is_valid = fits(a, m, n, lda) && fits(taus, std::min(m, n)) && elements >= workspace(m, n);           \
        return submit(handle, is_valid, space, elements, status,                                                   \
                      [=] { return spoilt<Real>(a, LAPACKE_##p##geqrf(LAPACK_COL_MAJOR, m, n, a, lda, taus)); });  \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##evd##_bufferSize(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t,      \
                                                     int n, const T *, int, const Real *, int *elements) {         \
        return tell_workspace(n, n, elements);                                                                     \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##evd(cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t half,  \
                                        int n, T *a, int lda, Real *values, T *space, int elements, int *status) { \
        char job = mode == CUSOLVER_EIG_MODE_VECTOR ? 'V' : 'N';                                                   \
        bool is_valid = fits(a, n, n, lda) && fits(values, n) && elements >= workspace(n, n);                      \
        return submit(handle, is_valid, space, elements, status, [=] {                                             \
            return spoilt<Real>(values, LAPACKE_##p##evd(LAPACK_COL_MAJOR, job, letter(half), n, a, lda, values)); \
        });                                                                                                        \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##gesvd_bufferSize(cusolverDnHandle_t, int m, int n, int *elements) {            \
        return tell_workspace(m, n, elements);                                                                     \
    }                                                                                                              \
    cusolverStatus_t cusolverDn##P##gesvd(cusolverDnHandle_t handle, signed char job_u, signed char job_v, int m,  \
                                          int n, T *a, int lda, Real *values, T *u, int ldu, T *vh, int ldvh,      \
                                          T *space, int elements, Real *unconverged, int *status) {                \
        bool is_valid = m >= n && fits(a, m, n, lda) && fits(values, n) && fits(unconverged, n - 1) &&             \
                        elements >= workspace(m, n) && ldu >= m && ldvh >= n &&                                    \
                        (job_u == 'N' || fits(u, m, m, ldu)) && (job_v == 'N' || fits(vh, n, n, ldvh));            \
        return submit(handle, is_valid, space, elements, status, [=] {                                             \
            return spoilt<Real>(values, LAPACKE_##p##gesvd(LAPACK_COL_MAJOR, job_u, job_v, m, n, a, lda, values,   \
                                                           u, ldu, vh, ldvh, unconverged));                        \
        });                                                                                                        \
    }

ROUTINES(S, s, float, float, syevd)
ROUTINES(D, d, double, double, syevd)
ROUTINES(C, c, cuComplex, float, heevd)
ROUTINES(Z, z, cuDoubleComplex, double, heevd)
