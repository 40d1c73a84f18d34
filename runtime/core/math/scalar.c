/* Range reduction and Taylor series, in plain IEEE 754 arithmetic. Results are within about two
 * units in the last place. */
#include "volley/scalar.h"

#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

/* ln 2, split so that a whole multiple of the first part is exact. */
static const double ln2_high = 0x1.62e42feep-1;
static const double ln2_low = 0x1.a39ef35793c76p-33;

/* A number held as a sum, for the few steps that need more than 53 bits. */
typedef struct twofold {
  double high;
  double low;
} twofold;

static twofold exact_sum(double a, double b) {
  double sum = a + b;
  double b_part = sum - a;
  return (twofold){sum, (a - (sum - b_part)) + (b - b_part)};
}

static twofold halves(double x) {
  double spread = x * 134217729.0; /* 2^27 + 1 */
  double high = spread - (spread - x);
  return (twofold){high, x - high};
}

static twofold exact_product(double a, double b) {
  twofold x = halves(a);
  twofold y = halves(b);
  double product = a * b;
  double error = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
  return (twofold){product, error};
}

static double polynomial(double x, const double *terms, int count) {
  double sum = terms[count - 1];
  for (int i = count - 2; i >= 0; i--) {
    sum = sum * x + terms[i];
  }
  return sum;
}

/* For |x| up to pi / 4. */
static double small_sin(double x) {
  static const double terms[] = {
      -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
      -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
  return x + x * (x * x) * polynomial(x * x, terms, COUNT(terms));
}

static double small_cos(double x) {
  static const double terms[] = {
      -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
      -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
  return 1 + (x * x) * polynomial(x * x, terms, COUNT(terms));
}

/* The sine of a small angle plus a number of right angles. */
static double turned_sin(double rest, int64_t quarters) {
  double value = (quarters & 1) != 0 ? small_cos(rest) : small_sin(rest);
  return (quarters & 2) != 0 ? 0 - value : value;
}

static double sin_plus_quarters(double x, int extra_quarters) {
  static const double half_pi_high = 0x1.921fb54442d18p0;
  static const double half_pi_low = 0x1.1a62633145c07p-54;
  if (!isfinite(x)) {
    return NAN;
  }
  if (fabs(x) > 0x1p48) {
    /* Neighbouring doubles are degrees apart here, so any fixed reduction will do. */
    x = fmod(x, 2 * VL_PI);
  }
  double quarters = floor(x * (2 / VL_PI) + 0.5);
  twofold whole = exact_product(quarters, half_pi_high);
  double rest = (x - whole.high) - (whole.low + quarters * half_pi_low);
  return turned_sin(rest, (int64_t)quarters + extra_quarters);
}

double vl_sin(double x) {
  return x == 0 ? x : sin_plus_quarters(x, 0);
}
double vl_cos(double x) {
  return sin_plus_quarters(x, 1);
}
double vl_tan(double x) {
  return vl_sin(x) / vl_cos(x);
}

void vl_sin_cos_degrees(double degrees, double *sine, double *cosine) {
  if (!isfinite(degrees)) {
    *sine = NAN;
    *cosine = NAN;
    return;
  }
  double turn = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
  double quarters = floor(turn / 90 + 0.5);
  double rest = vl_radians(turn - 90 * quarters);
  *sine = turned_sin(rest, (int64_t)quarters);
  *cosine = turned_sin(rest, (int64_t)quarters + 1);
}

/* For x from 0 to 1: the angle of the nearest quarter, plus a series for what is left. */
static double unit_atan(double x) {
  static const double at_quarters[] = {0, 0.24497866312686415417, 0.46364760900080611621,
                                       0.64350110879328438680, VL_PI / 4};
  static const double terms[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                 -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
  int quarter = (int)floor(x * 4 + 0.5);
  double near = quarter / 4.0;
  double rest = (x - near) / (1 + x * near);
  return at_quarters[quarter] +
         (rest + rest * (rest * rest) * polynomial(rest * rest, terms, COUNT(terms)));
}

double vl_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) {
    return NAN;
  }
  double rise = fabs(y);
  double run = fabs(x);
  double angle = 0;
  if (rise == run) {
    angle = rise == 0 ? 0 : VL_PI / 4;
  } else {
    angle = rise < run ? unit_atan(rise / run) : VL_PI / 2 - unit_atan(run / rise);
  }
  return copysign(signbit(x) ? VL_PI - angle : angle, y);
}

double vl_asin(double x) {
  return vl_atan2(x, sqrt((1 - x) * (1 + x)));
}
double vl_acos(double x) {
  return vl_atan2(sqrt((1 - x) * (1 + x)), x);
}

/* For |x| up to ln 2 / 2. */
static double small_expm1(double x) {
  static const double terms[] = {1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
                                 1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
                                 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
  return x + (x * x) * polynomial(x, terms, COUNT(terms));
}

static double twofold_exp(twofold x) {
  if (isnan(x.high)) {
    return NAN;
  }
  if (fabs(x.high) > 750) {
    return x.high > 0 ? INFINITY : 0;
  }
  double doublings = floor(x.high * (1 / (ln2_high + ln2_low)) + 0.5);
  double rest = (x.high - doublings * ln2_high) + (x.low - doublings * ln2_low);
  return ldexp(1 + small_expm1(rest), (int)doublings);
}

double vl_exp(double x) {
  return twofold_exp((twofold){x, 0});
}
double vl_expm1(double x) {
  return fabs(x) < 0.34 ? small_expm1(x) : vl_exp(x) - 1;
}

/* For finite x above 0. With x = m * 2^e and s = (m - 1) / (m + 1), ln m = 2 atanh s. */
static twofold twofold_log(double x) {
  static const double terms[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11, 2.0 / 13,
                                 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23};
  int exponent = 0;
  double mantissa = frexp(x, &exponent);
  if (mantissa < 0.7071) {
    mantissa *= 2;
    exponent--;
  }
  twofold divisor = exact_sum(mantissa, 1);
  double s = (mantissa - 1) / divisor.high;
  twofold back = exact_product(s, divisor.high);
  double s_low = ((mantissa - 1 - back.high) - back.low - s * divisor.low) / divisor.high;
  double tail = s * (s * s) * polynomial(s * s, terms, COUNT(terms));
  twofold head = exact_sum(exponent * ln2_high, 2 * s);
  return exact_sum(head.high, head.low + exponent * ln2_low + 2 * s_low * (1 + s * s) + tail);
}

double vl_log(double x) {
  if (x == 0) {
    return -INFINITY;
  }
  if (!(x > 0)) {
    return NAN;
  }
  return isinf(x) ? x : twofold_log(x).high;
}

double vl_log_base(double x, double base) {
  double quotient = vl_log(x) / vl_log(base);
  double whole = floor(quotient + 0.5);
  return fabs(quotient - whole) < 1e-9 && vl_pow(base, whole) == x ? whole : quotient;
}

static twofold twofold_product(twofold a, twofold b) {
  twofold product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + a.high * b.low + a.low * b.high);
}

/* By squaring in twofolds, so that 10^15 and 10^-3 are the numbers that Lua would read. */
static double whole_power(double base, int exponent) {
  twofold power = {1, 0};
  twofold square = {base, 0};
  for (int left = exponent < 0 ? -exponent : exponent; left > 0; left /= 2) {
    if (left % 2 == 1) {
      power = twofold_product(power, square);
    }
    square = left > 1 ? twofold_product(square, square) : square;
  }
  if (exponent >= 0) {
    return power.high;
  }
  double inverse = 1 / power.high;
  twofold back = exact_product(inverse, power.high);
  return inverse + inverse * ((1 - back.high) - back.low - inverse * power.low);
}

/* For a base that is not negative, and no NaN. */
static double magnitude_power(double base, double exponent) {
  if (base == 1) {
    return 1;
  }
  if (base == 0 || isinf(base) || fabs(exponent) > 0x1p900) {
    return (base > 1) == (exponent > 0) ? INFINITY : 0;
  }
  if (exponent == 0.5) {
    return sqrt(base);
  }
  int scale = 0;
  (void)frexp(base, &scale);
  if (exponent == floor(exponent) && fabs(exponent) * (fabs((double)scale) + 1) < 900) {
    return whole_power(base, (int)exponent);
  }
  if (base == ldexp(0.5, scale) && exponent == floor(exponent)) {
    return ldexp(1, (int)vl_clamp((scale - 1) * exponent, -2000, 2000));
  }
  twofold logarithm = twofold_log(base);
  twofold product = exact_product(logarithm.high, exponent);
  return twofold_exp((twofold){product.high, product.low + logarithm.low * exponent});
}

double vl_pow(double base, double exponent) {
  if (exponent == 0 || base == 1) {
    return 1;
  }
  if (isnan(base) || isnan(exponent)) {
    return NAN;
  }
  bool is_whole = exponent == floor(exponent);
  if (base < 0 && !is_whole && isfinite(base)) {
    return NAN;
  }
  double magnitude = magnitude_power(fabs(base), exponent);
  return signbit(base) && is_whole && fabs(fmod(exponent, 2)) == 1 ? -magnitude : magnitude;
}
