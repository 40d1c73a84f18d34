/* (exp(-x) - 1 + x) / x^2, in steps that have no branch, so that kernels can share them. */
#ifndef VOLLEY_CORE_FALL_H
#define VOLLEY_CORE_FALL_H

/* The series is exact to rounding up to here. */
#define VL_FALL_SERIES_RANGE 0.25

static inline double vl_fall_series(double x) {
  double x2 = x * x;
  double x4 = x2 * x2;
  double low = (1.0 / 2 - x * (1.0 / 6)) + x2 * (1.0 / 24 - x * (1.0 / 120));
  double middle = (1.0 / 720 - x * (1.0 / 5040)) + x2 * (1.0 / 40320 - x * (1.0 / 362880));
  double high = (1.0 / 3628800 - x * (1.0 / 39916800)) + x2 * (1.0 / 479001600);
  return low + x4 * (middle + x4 * high);
}

/* The value at 2x, from the value at x. */
static inline double vl_fall_doubled(double x, double value) {
  double gain = 1 - x * value;
  return 0.25 * gain * gain + 0.5 * value;
}

#endif
