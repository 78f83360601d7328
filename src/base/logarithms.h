/* Logarithms and powers that give the same bits on every system, which the C library's do not. They
 * use only arithmetic that IEEE 754 fixes, and are good to about 1e-15. */
#ifndef BASE_LOGARITHMS_H
#define BASE_LOGARITHMS_H

double portable_log(double x);
double portable_log2(double x);
double portable_log10(double x);
double portable_exp(double x);
/* For a base above 0. The error grows with the logarithm of the result. */
double portable_pow(double base, double exponent);

#endif
