#include "spring/sway.h"

/* In degrees: below this it is at rest, so that what hangs on it stops moving. */
static const double stillness = 1e-12;
static const double ln2 = 0.69314718055994530942;

/* With k the chase's rate, y' = k (x - y) is solved by y = a x + b x' plus a term that decays. */
typedef struct chase {
  double rate;
  double from_offset;
  double from_velocity;
} chase;

static chase chase_of(vl_spring_tuning tuning, double half_life) {
  double omega = 2 * VL_PI * tuning.frequency;
  double braking = 2 * tuning.damping * omega;
  double rate = ln2 / half_life;
  /* There is no such solution where the rate is one of the spring's own, so it steps aside. */
  while (fabs(rate * rate - braking * rate + omega * omega) < 1e-10 * rate * rate) {
    rate *= 1 + 2e-5;
  }
  double b = -rate / (rate * rate - braking * rate + omega * omega);
  return (chase){rate, b * (braking - rate), b};
}

static vl_vec3 steady_chaser(const chase *law, vl_spring_state spring) {
  return vl_add_scaled(vl_scale(spring.offset, law->from_offset), spring.velocity,
                       law->from_velocity);
}

static void swing(vl_sway *sway, vl_spring_tuning tuning, double follow, double seconds) {
  vl_spring_state before = sway->spring;
  sway->spring = vl_spring_advance(before, vl_spring_step_of(tuning, seconds));
  if (follow < VL_INSTANT) {
    sway->chaser = sway->spring.offset;
    return;
  }
  chase law = chase_of(tuning, follow);
  vl_vec3 behind = vl_sub(sway->chaser, steady_chaser(&law, before));
  sway->chaser =
      vl_add_scaled(steady_chaser(&law, sway->spring), behind, vl_exp(-law.rate * seconds));
}

static bool is_still(const vl_sway *sway) {
  return vl_length(sway->spring.offset) + vl_length(sway->spring.velocity) +
             vl_length(sway->chaser) <
         stillness;
}

vl_sway vl_sway_at(vl_sway sway, const vl_recoil_def *def, double time) {
  if (time <= sway.time) {
    return sway;
  }
  double release = vl_clamp(sway.held_until, sway.time, time);
  if (def->bloom.enabled) {
    sway.spread = vl_max(sway.spread - def->bloom.recovery * (time - release), 0);
  } else {
    sway.spread = 0;
  }
  if (is_still(&sway)) {
    sway.spring = (vl_spring_state){0};
    sway.chaser = vl_v3(0, 0, 0);
  } else {
    /* A held spring has no velocity, and is as one with no stiffness. */
    if (release > sway.time) {
      swing(&sway, (vl_spring_tuning){0, 0}, def->follow, release - sway.time);
    }
    swing(&sway, def->tuning, def->follow, time - release);
  }
  sway.time = time;
  return sway;
}
