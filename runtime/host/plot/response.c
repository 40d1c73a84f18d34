#include "plot/response.h"

#include <string.h>

vl_spring_tuning vl_tuning_of(const vl_spring_def *def) {
  return isnan(def->half_life) ? def->tuning
                               : vl_spring_of_half_life(def->half_life, def->tuning.damping);
}

/* Until the slowest part has decayed to about 1%; one that hardly decays gets six swings. */
static double settling_time(vl_spring_tuning tuning) {
  double omega = 2 * VL_PI * tuning.frequency;
  double ratio = tuning.damping;
  if (ratio < 1) {
    return vl_min((4 + 2.5 * ratio) / (ratio * omega), 6 / tuning.frequency);
  }
  return (4.5 + 2 / ratio) * (ratio + sqrt(ratio * ratio - 1)) / omega;
}

double vl_response_time(const vl_type *type, const void *def) {
  static const double round_times[] = {0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.5,
                                       2,    3,   4,   5,   8,   10,  15,  20,  30};
  double needed = 0;
  if (type == &vl_spring_type) {
    needed = settling_time(vl_tuning_of(def));
  } else if (type == &vl_recoil_type) {
    const vl_recoil_def *recoil = def;
    double hold = isnan(recoil->recovery_delay) ? 0.15 : recoil->recovery_delay;
    needed = settling_time(recoil->tuning) + hold + 5 * recoil->follow;
  } else {
    return 0;
  }
  size_t index = 0;
  while (index + 1 < sizeof round_times / sizeof *round_times && round_times[index] < needed) {
    index++;
  }
  return round_times[index];
}

vl_world *vl_isolate(const vl_type *type, const void *def, const vl_world_def *world_def,
                     vl_id *copy) {
  vl_any_def alone;
  memcpy(&alone, def, type->def_size);
  alone.object = (vl_object_def){.rotation = vl_quat_identity()};
  vl_world *world = vl_world_create(world_def);
  *copy = world != NULL ? vl_create(world, type, &alone) : vl_no_id();
  if (world != NULL && !vl_id_is_set(*copy)) {
    vl_world_destroy(world);
    return NULL;
  }
  return world;
}

static void sample_spring(const vl_spring_def *def, vl_push push, double seconds, double *values) {
  vl_spring_tuning tuning = vl_tuning_of(def);
  for (int i = 0; i <= VL_RESPONSE_STEPS; i++) {
    vl_spring_step step = vl_spring_step_of(tuning, seconds * i / VL_RESPONSE_STEPS);
    values[i] = push == VL_PUSH_STEP ? 1 - step.offset_from_offset : step.offset_from_velocity;
  }
}

static bool sample_recoil(const vl_recoil_def *def, double seconds, double *values) {
  vl_world_def world_def = vl_world_default_def();
  world_def.tick_rate = VL_RESPONSE_STEPS / seconds;
  vl_id recoil;
  vl_world *world = vl_isolate(&vl_recoil_type, def, &world_def, &recoil);
  if (world == NULL) {
    return false;
  }
  vl_kick middle = {vl_lerp(def->strength.yaw.min, def->strength.yaw.max, 0.5),
                    vl_lerp(def->strength.pitch.min, def->strength.pitch.max, 0.5)};
  bool is_fine = vl_recoil_kick(world, recoil, def->pattern.count > 0 ? NULL : &middle, 1, NULL);
  for (int i = 0; is_fine && i <= VL_RESPONSE_STEPS; i++) {
    values[i] = vl_recoil_output_of(world, recoil).angles.pitch;
    is_fine = vl_step(world, NULL);
  }
  vl_world_destroy(world);
  return is_fine;
}

bool vl_response_sample(const vl_type *type, const void *def, vl_push push, double seconds,
                        double values[VL_RESPONSE_STEPS + 1]) {
  if (type == &vl_recoil_type) {
    return sample_recoil(def, seconds, values);
  }
  sample_spring(def, push, seconds, values);
  return true;
}
