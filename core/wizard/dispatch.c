/* Chooses among the kernels at run time. */
#include "kernel.h"

bool sf_kernel_available(enum sf_kernel kernel) {
#ifdef __x86_64__
    if (kernel == SF_KERNEL_AVX2)
        return __builtin_cpu_supports("avx2");
    if (kernel == SF_KERNEL_AVX512)
        return __builtin_cpu_supports("avx512f");
#endif
    return kernel == SF_KERNEL_PORTABLE;
}

enum sf_kernel sf_kernel_fastest(void) {
    if (sf_kernel_available(SF_KERNEL_AVX512))
        return SF_KERNEL_AVX512;
    return sf_kernel_available(SF_KERNEL_AVX2) ? SF_KERNEL_AVX2 : SF_KERNEL_PORTABLE;
}

const char *sf_kernel_name(enum sf_kernel kernel) {
    static const char *const names[SF_KERNEL_COUNT] = {"portable", "avx2", "avx512"};
    return names[kernel];
}

wizard_kernel *sf_wizard_kernel(enum sf_kernel kernel) {
    static wizard_kernel *const kernels[SF_KERNEL_COUNT] = {
        [SF_KERNEL_PORTABLE] = sf_wizard_round_portable,
#ifdef __x86_64__
        [SF_KERNEL_AVX2] = sf_wizard_round_avx2,
        [SF_KERNEL_AVX512] = sf_wizard_round_avx512,
#endif
    };
    return kernels[kernel];
}
