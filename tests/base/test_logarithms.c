/* The portable logarithms and powers, against the C library's. */
#include "base/logarithms.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void expect_near(double got, double wanted, double tolerance) {
    if (!(fabs(got - wanted) <= tolerance * fabs(wanted))) fail_msg("%a is not %a", got, wanted);
}

static void they_agree_with_the_c_library(void **state) {
    (void)state;
    for (int step = -7000; step <= 7000; step++) {
        double x = step / 10.01, y = exp(x), near_one = 1 + step / 10001.0;
        expect_near(portable_exp(x), y, 1e-15);
        expect_near(portable_log(y), log(y), 1e-15);
        expect_near(portable_log(near_one), log(near_one), 1e-15);
        expect_near(portable_log2(y), log2(y), 1e-15);
        expect_near(portable_log10(y), log10(y), 1e-15);
        expect_near(portable_pow(near_one, 2.5), pow(near_one, 2.5), 1e-14);
    }
}

static void the_edges_are_exact(void **state) {
    (void)state;
    assert_true(portable_log(1) == 0 && portable_exp(0) == 1 && portable_pow(1, 0.3) == 1);
    assert_true(portable_log2(1024) == 10 && portable_log2(0x1p-1074) == -1074);
    assert_true(portable_log(0) == -INFINITY && portable_log(INFINITY) == INFINITY);
    assert_true(portable_exp(-INFINITY) == 0 && portable_exp(1000) == INFINITY);
    assert_true(isnan(portable_log(-1)) && isnan(portable_exp(NAN)));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(they_agree_with_the_c_library),
                                       cmocka_unit_test(the_edges_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
