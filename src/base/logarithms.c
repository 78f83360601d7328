#include "base/logarithms.h"

#include <math.h>

enum { LOG_TERMS = 11, EXP_TERMS = 14, LARGEST_EXPONENT = 1100 };

/* ln 2 in two parts, the first so short that whole multiples of it are exact. */
static const double ln2_high = 0x1.62e42fep-1, ln2_low = 0x1.f473de6af278fp-30;

/* Splits x into m * 2^twos with m near 1, and returns ln m, which is 2 atanh((m - 1) / (m + 1)). */
static double log_of_mantissa(double x, int *twos) {
    *twos = 0;
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    if (isinf(x)) return x;
    double m = frexp(x, twos);
    if (m < M_SQRT1_2) {
        m *= 2;
        --*twos;
    }
    double z = (m - 1) / (m + 1), sum = 0;
    for (int term = LOG_TERMS - 1; term >= 0; term--) sum = sum * z * z + 1.0 / (2 * term + 1);
    return 2 * z * sum;
}

double portable_log(double x) {
    int twos;
    double rest = log_of_mantissa(x, &twos);
    return twos * ln2_high + (twos * ln2_low + rest);
}

double portable_log2(double x) {
    int twos;
    double rest = log_of_mantissa(x, &twos);
    return twos + rest * M_LOG2E;
}

double portable_log10(double x) {
    return portable_log(x) / M_LN10;
}

double portable_exp(double x) {
    if (isnan(x)) return x;
    double twos = round(x * M_LOG2E);
    if (fabs(twos) > LARGEST_EXPONENT) return x > 0 ? INFINITY : 0;
    double rest = (x - twos * ln2_high) - twos * ln2_low, sum = 1;
    for (int term = EXP_TERMS; term > 0; term--) sum = 1 + sum * rest / term;
    return ldexp(sum, (int)twos);
}

double portable_pow(double base, double exponent) {
    return exponent == 0 ? 1 : portable_exp(exponent * portable_log(base));
}
