#include "base/text.h"

#include "base/maths.h"

#include <stdio.h>
#include <utf8proc.h>

enum { MOST_DIGITS = 18, LARGEST_EXPONENT = 9999 };

/* Each of these is exact in a double, so one division gives a correctly rounded number. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

typedef struct {
    const char *at, *end;
    uint64_t digits;
    int significant, seen, exponent;
} Scan;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static bool at_digit(const Scan *scan) {
    return scan->at < scan->end && (unsigned)(*scan->at - '0') < 10;
}

static bool skip(Scan *scan, char one, char other) {
    if (scan->at == scan->end || (*scan->at != one && *scan->at != other)) return false;
    scan->at++;
    return true;
}

static int scan_sign(Scan *scan) {
    return skip(scan, '+', '-') && scan->at[-1] == '-' ? -1 : 1;
}

static inline void scan_digits(Scan *scan, bool after_point) {
    for (; at_digit(scan); scan->at++, scan->seen++) {
        if (scan->significant < MOST_DIGITS) {
            scan->digits = scan->digits * 10 + (uint64_t)(*scan->at - '0');
            scan->significant += scan->digits != 0;
            scan->exponent -= after_point;
        } else {
            scan->exponent += !after_point;
        }
    }
}

static bool scan_exponent(Scan *scan) {
    int sign = scan_sign(scan), exponent = 0;
    if (!at_digit(scan)) return false;
    for (; at_digit(scan); scan->at++)
        exponent = min_int(exponent * 10 + (*scan->at - '0'), LARGEST_EXPONENT);
    scan->exponent += sign * exponent;
    return true;
}

static double times_power_of_ten(double value, int exponent) {
    const int step = COUNT_OF(powers_of_ten) - 1;
    for (; exponent > step; exponent -= step) value *= powers_of_ten[step];
    for (; exponent < -step; exponent += step) value /= powers_of_ten[step];
    return exponent < 0 ? value / powers_of_ten[-exponent] : value * powers_of_ten[exponent];
}

bool text_to_number(const char *text, size_t length, double *value) {
    Scan scan = {.at = text, .end = text + length};
    while (scan.at < scan.end && is_blank(*scan.at)) scan.at++;
    int sign = scan_sign(&scan);
    scan_digits(&scan, false);
    if (skip(&scan, '.', ',')) scan_digits(&scan, true);
    if (!scan.seen || (skip(&scan, 'e', 'E') && !scan_exponent(&scan))) return false;
    while (scan.at < scan.end && is_blank(*scan.at)) scan.at++;
    *value = sign * times_power_of_ten((double)(int64_t)scan.digits, scan.exponent);
    return scan.at == scan.end && isfinite(*value);
}

NumberText text_from_number(double value, int places) {
    NumberText number;
    int exponent = 0;
    for (; fabs(value) >= powers_of_ten[MOST_DIGITS]; exponent++) value /= 10;
    double whole = trunc(fabs(value)), unit = powers_of_ten[places];
    double fraction = round((fabs(value) - whole) * unit);
    if (fraction == unit) {
        whole++;
        fraction = 0;
    }
    const char *sign = value < 0 && whole + fraction > 0 ? "-" : "";
    int length = snprintf(number.text, sizeof number.text, "%s%lld", sign, (long long)whole);
    size_t room = sizeof number.text - (size_t)length;
    if (exponent) snprintf(number.text + length, room, "e%d", exponent);
    if (fraction == 0) return number;
    length += snprintf(number.text + length, room, ".%0*d", places, (int)fraction);
    while (number.text[length - 1] == '0') number.text[--length] = 0;
    return number;
}

int utf8_next(const char **at, const char *end) {
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*at, end - *at, &character);
    *at += length > 0 ? length : 1;
    return length > 0 ? character : NOT_UTF8;
}

void utf8_append(Buffer *out, int character) {
    uint8_t bytes[4];
    buffer_append(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}
