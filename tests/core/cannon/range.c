#include "core/cannon/range.h"

vl_cannon_def listening_cannon(void) {
  vl_cannon_def def = vl_cannon_default_def();
  def.on_hit = def.on_rest = def.on_expire = true;
  return def;
}

vl_id make_cannon(vl_world *world, const vl_cannon_def *def) {
  vl_id cannon = vl_cannon_create(world, def);
  if (!vl_alive(world, cannon)) {
    fail_msg("%s", vl_error(world));
  }
  return cannon;
}

void throw_shell(vl_world *world, vl_id cannon, vl_vec3 velocity) {
  assert_true(vl_cannon_fire(world, cannon, &(vl_fire_options){velocity}, NULL));
}

void fire_cannon(vl_world *world, vl_id cannon) {
  assert_true(vl_cannon_fire(world, cannon, NULL, NULL));
}

vl_prediction predict_throw(vl_world *world, vl_id cannon, vl_vec3 velocity) {
  vl_predict_options options;
  vl_value_default(&vl_predict_option, &options);
  options.fire.velocity = velocity;
  vl_prediction prediction;
  assert_true(vl_cannon_predict(world, cannon, &options, &prediction));
  return prediction;
}

void log_tick(vl_world *world, shot_log *log) {
  assert_true(vl_tick_simulate(world));
  for (vl_event event; vl_next_event(world, &event);) {
    if (event.kind == &vl_hit_event && log->hit_count++ < LOGGED_HITS) {
      log->hits[log->hit_count - 1] = *(const vl_shot_hit *)event.payload;
    } else if (event.kind == &vl_rest_event) {
      log->rests++;
      log->rest_time = event.time;
      log->rest_position = vl_world_pose(world, *(const vl_id *)event.payload).position;
    }
    log->expiries += event.kind == &vl_expire_event;
  }
  assert_true(vl_tick_end(world));
}

void log_seconds(vl_world *world, double seconds, shot_log *log) {
  double end = vl_world_clock(world)->time + seconds - VL_INSTANT;
  while (vl_world_clock(world)->time < end) {
    vl_tick_begin(world, NULL);
    log_tick(world, log);
  }
}

const vl_shot *only_shell(vl_world *world, vl_id cannon) {
  vl_gun *gun = vl_cannon_gun(world, cannon);
  assert_int_equal(gun->in_flight, 1);
  vl_id handle;
  assert_true(vl_gun_handles(world, gun, &handle));
  return vl_def_of(world, handle, &vl_shot_type);
}

static vl_vec3 acceleration_at(const vl_air *air, vl_vec3 velocity) {
  return vl_add_scaled(air->gravity, vl_sub(velocity, air->wind), -air->drag);
}

void integrate(const vl_air *air, double seconds, int steps, vl_vec3 *position, vl_vec3 *velocity) {
  static const double reach[] = {0, 0.5, 0.5, 1};
  static const double weights[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
  double step = seconds / steps;
  for (int i = 0; i < steps; i++) {
    vl_vec3 start = *velocity;
    vl_vec3 acceleration = vl_v3(0, 0, 0);
    for (int stage = 0; stage < 4; stage++) {
      vl_vec3 trial = vl_add_scaled(start, acceleration, reach[stage] * step);
      acceleration = acceleration_at(air, trial);
      *position = vl_add_scaled(*position, trial, weights[stage] * step);
      *velocity = vl_add_scaled(*velocity, acceleration, weights[stage] * step);
    }
  }
}
