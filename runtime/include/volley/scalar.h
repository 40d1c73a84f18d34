/* Elementary functions that give the same bits on every CPU, which libm's do not.
 * They take and return radians, and treat NaN and infinity as libm does. Of libm, the simulation
 * may use only what IEEE 754 defines exactly: sqrt, fabs, floor, ceil, fmod, frexp, ldexp. */
#ifndef VOLLEY_SCALAR_H
#define VOLLEY_SCALAR_H

#include <math.h>

#define VL_PI 3.14159265358979323846

double vl_sin(double x);
double vl_cos(double x);
double vl_tan(double x);
double vl_asin(double x);
double vl_acos(double x);
double vl_atan2(double y, double x);
double vl_exp(double x);
/* exp(x) - 1, accurate near zero. */
double vl_expm1(double x);
double vl_log(double x);
/* The logarithm of x in any base; exact where x is a whole power of the base. */
double vl_log_base(double x, double base);
double vl_pow(double base, double exponent);

/* Sine and cosine of an angle in degrees; exact at multiples of 90. */
void vl_sin_cos_degrees(double degrees, double *sine, double *cosine);

static inline double vl_radians(double degrees) {
  return degrees * (VL_PI / 180);
}
static inline double vl_degrees(double radians) {
  return radians * (180 / VL_PI);
}
static inline double vl_min(double a, double b) {
  return a < b ? a : b;
}
static inline double vl_max(double a, double b) {
  return a > b ? a : b;
}
static inline double vl_clamp(double x, double low, double high) {
  return vl_min(vl_max(x, low), high);
}
static inline double vl_lerp(double a, double b, double t) {
  return a + (b - a) * t;
}

#endif
