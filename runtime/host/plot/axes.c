#include "plot/axes.h"

#include "volley/scalar.h"

/* The least pixels between marks. */
static const double across_spacing = 56;
static const double upward_spacing = 34;
static const double ground_margin = 24;

static void cover(vl_axis *axis, double value) {
  axis->low = vl_min(axis->low, value);
  axis->high = vl_max(axis->high, value);
}

/* An axis on which nothing varies still needs a length. */
static void give_length(vl_axis *axis) {
  if (axis->low > axis->high) {
    axis->low = 0;
    axis->high = 1;
  }
  double size = vl_max(fabs(axis->low), fabs(axis->high));
  if (axis->high - axis->low <= 1e-9 + 1e-7 * size) {
    axis->low -= vl_max(0.1 * size, 1);
    axis->high += vl_max(0.1 * size, 1);
  }
}

static double per_pixel(const vl_axis *axis) {
  return (axis->high - axis->low) / fabs(axis->to - axis->from);
}

static double round_step(double least) {
  double power = vl_pow(10, floor(vl_log_base(least, 10)));
  if (least <= 2 * power) {
    return least <= power ? power : 2 * power;
  }
  return least <= 5 * power ? 5 * power : 10 * power;
}

static void spread(vl_axis *axis, double scale) {
  double middle = (axis->low + axis->high) / 2;
  double half = scale * fabs(axis->to - axis->from) / 2;
  axis->low = middle - half;
  axis->high = middle + half;
}

void vl_axes_fit(const vl_chart *chart, vl_axis *x, vl_axis *y) {
  x->low = y->low = INFINITY;
  x->high = y->high = -INFINITY;
  for (const vl_series *series = chart->first; series != NULL; series = series->next) {
    for (const vl_sample *at = series->samples; at != NULL && at < series->samples + series->count;
         at++) {
      if (isfinite(at->x) && isfinite(at->y)) {
        cover(x, at->x);
        cover(y, at->y);
      }
    }
  }
  if (!chart->is_to_scale || (!(x->high > x->low) && !(y->high > y->low))) {
    give_length(x);
    give_length(y);
  }
  if (chart->is_to_scale) {
    double size = vl_max(fabs(x->low), fabs(y->low));
    double scale = 1.16 * vl_max(vl_max(per_pixel(x), per_pixel(y)), 1e-9 * (1 + size));
    double lowest = y->low;
    spread(x, scale);
    spread(y, scale);
    double lift = chart->is_grounded ? vl_max(lowest - y->low - ground_margin * scale, 0) : 0;
    y->low += lift;
    y->high += lift;
    x->step = y->step = round_step(scale * upward_spacing);
  } else {
    spread(y, 1.12 * per_pixel(y));
    x->step = round_step(across_spacing * per_pixel(x));
    y->step = round_step(upward_spacing * per_pixel(y));
  }
}
