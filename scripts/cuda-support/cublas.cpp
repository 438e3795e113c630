// The functions of cuBLAS that the library calls, computed by OpenBLAS.
#include <cblas.h>
#include <cublas_v2.h>

#include "library.h"

struct cublasContext {
    cudaStream_t stream;
};

namespace {
CBLAS_TRANSPOSE operation(cublasOperation_t op) {
    return op == CUBLAS_OP_N ? CblasNoTrans : op == CUBLAS_OP_T ? CblasTrans : CblasConjTrans;
}

template <class T> bool fits_as(cublasOperation_t op, const T *first, int rows, int cols, int leading) {
    return op == CUBLAS_OP_N ? fits(first, rows, cols, leading) : fits(first, cols, rows, leading);
}

cublasStatus_t submit(cublasHandle_t handle, bool is_valid, std::function<void()> work) {
    if (!has_context() || handle->stream == nullptr) {
        return CUBLAS_STATUS_NOT_INITIALIZED;
    }
    if (!is_valid) {
        return CUBLAS_STATUS_INVALID_VALUE;
    }
    enqueue(handle->stream, std::move(work));
    return CUBLAS_STATUS_SUCCESS;
}

template <class Real, class T> bool equals(const T *number, Real real) {
    auto parts = reinterpret_cast<const Real *>(number);
    return parts[0] == real && (sizeof(T) == sizeof(Real) || parts[1] == 0);
}

template <class Real, class T>
void copy(cublasOperation_t op, int m, int n, const T *a, long lda, T *c, long ldc) {
    for (long j = 0; j < n; j++) {
        for (long i = 0; i < m; i++) {
            T &entry = c[i + j * ldc] = op == CUBLAS_OP_N ? a[i + j * lda] : a[j + i * lda];
            if (op == CUBLAS_OP_C && sizeof(T) > sizeof(Real)) {
                reinterpret_cast<Real *>(&entry)[1] *= -1;
            }
        }
    }
}
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
    *value = type == MAJOR_VERSION ? CUBLAS_VER_MAJOR : CUBLAS_VER_MINOR;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    *handle = new cublasContext{};
    return has_context() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    handle->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

// CBLAS takes a real scalar by value, and a complex one by address: PASS is nothing, or &.
// Of geam, only the plain copy is there.
#define ROUTINES(P, p, T, Real, PASS)                                                                             \
    cublasStatus_t cublas##P##gemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m,  \
                                   int n, int k, const T *alpha, const T *a, int lda, const T *b, int ldb,        \
                                   const T *beta, T *c, int ldc) {                                                \
        bool is_valid = fits_as(op_a, a, m, k, lda) && fits_as(op_b, b, k, n, ldb) && fits(c, m, n, ldc);         \
        return submit(handle, is_valid, [=, alpha = *alpha, beta = *beta] {                                       \
            cblas_##p##gemm(CblasColMajor, operation(op_a), operation(op_b), m, n, k, PASS alpha, a, lda, b, ldb, \
                            PASS beta, c, ldc);                                                                   \
            spoil_if_asked(reinterpret_cast<Real *>(c));                                                          \
        });                                                                                                       \
    }                                                                                                             \
    cublasStatus_t cublas##P##trsm(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t half,           \
                                   cublasOperation_t op, cublasDiagType_t diagonal, int m, int n, const T *alpha, \
                                   const T *a, int lda, T *b, int ldb) {                                          \
        int size = side == CUBLAS_SIDE_LEFT ? m : n;                                                              \
        return submit(handle, fits(a, size, size, lda) && fits(b, m, n, ldb), [=, alpha = *alpha] {               \
            cblas_##p##trsm(CblasColMajor, side == CUBLAS_SIDE_LEFT ? CblasLeft : CblasRight,                     \
                            half == CUBLAS_FILL_MODE_UPPER ? CblasUpper : CblasLower, operation(op),              \
                            diagonal == CUBLAS_DIAG_UNIT ? CblasUnit : CblasNonUnit, m, n, PASS alpha, a, lda, b, \
                            ldb);                                                                                 \
            spoil_if_asked(reinterpret_cast<Real *>(b));                                                          \
        });                                                                                                       \
    }                                                                                                             \
    cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m,  \
                                   int n, const T *alpha, const T *a, int lda, const T *beta, const T *b,         \
                                   int ldb, T *c, int ldc) {                                                      \
        bool is_a_copy = equals<Real>(alpha, 1) && equals<Real>(beta, 0) && a != c;                               \
        bool is_valid = fits_as(op_a, a, m, n, lda) && fits_as(op_b, b, m, n, ldb) && fits(c, m, n, ldc);         \
        return submit(handle, is_a_copy && is_valid, [=] { copy<Real>(op_a, m, n, a, lda, c, ldc); });            \
    }

ROUTINES(S, s, float, float, )
ROUTINES(D, d, double, double, )
ROUTINES(C, c, cuComplex, float, &)
ROUTINES(Z, z, cuDoubleComplex, double, &)
