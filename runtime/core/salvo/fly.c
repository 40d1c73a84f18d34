/* A salvo's tick: launch, follow the targets, collide, land. */
#include "salvo/missiles.h"

static void steer_lanes(const vl_world *world, const vl_salvo *salvo, const vl_flight *flight,
                        unsigned lanes, vl_vec3 end) {
  vl_missile_kernels_of(world)->steer(flight->block, lanes, vl_to_floats(end),
                                      vl_salvo_floor(salvo));
}

/* The position of a target that lives or died in this tick. Once it is gone, missiles keep the end
 * that they have. */
static bool locate(const vl_world *world, vl_id target, vl_vec3 *position) {
  if (!vl_alive(world, target) && vl_remains_of(world, target) == NULL) {
    return false;
  }
  *position = vl_world_pose(world, target).position;
  return true;
}

/* Neighbouring missiles mostly share a target, so its position is looked up once for them all. */
static void home(const vl_world *world, const vl_salvo *salvo, vl_flight *flight,
                 vl_place *last_seen) {
  const vl_id *targets = flight->block->target;
  for (unsigned left = flight->homing & flight->flying; left != 0;) {
    vl_id target = flight->is_uniform ? flight->target.object : targets[__builtin_ctz(left)];
    unsigned lanes = flight->is_uniform ? left : 0;
    for (int lane = 0; !flight->is_uniform && lane < VL_LANES; lane++) {
      lanes |= vl_id_equal(targets[lane], target) ? left & vl_lane_bit(lane) : 0;
    }
    left &= ~lanes;
    if (!vl_id_equal(target, last_seen->object) && !locate(world, target, &last_seen->point)) {
      continue;
    }
    last_seen->object = target;
    if (!flight->is_uniform || !vl_same(flight->target.point, last_seen->point)) {
      steer_lanes(world, salvo, flight, lanes, last_seen->point);
    }
    flight->target.point = last_seen->point;
  }
}

/* Leaves the curve as it was at the moment of the hit, for the trail that lingers. */
static vl_bezier freeze(const vl_world *world, const vl_salvo *salvo, vl_missile missile,
                        double fraction) {
  vl_bezier curve = vl_missile_curve_at(world, salvo, missile, fraction);
  if ((missile.flight->homing & vl_lane_bit(missile.lane)) != 0) {
    steer_lanes(world, salvo, missile.flight, vl_lane_bit(missile.lane), curve.points[3]);
  }
  return curve;
}

/* `obstacle` is NULL for a missile that reaches the end of its curve. */
static bool land(vl_world *world, vl_salvo *salvo, vl_missile missile, const vl_hit *obstacle) {
  vl_missile_block *block = missile.flight->block;
  uint16_t bit = vl_lane_bit(missile.lane);
  vl_fire *fire = block->fire[missile.lane];
  double time = block->end[missile.lane];
  vl_id handle = (missile.flight->handled & bit) != 0 ? block->handle[missile.lane] : vl_no_id();
  double fraction = vl_tick_fraction(vl_world_clock(world), time);
  vl_bezier curve = freeze(world, salvo, missile, fraction);
  vl_shot_hit hit = {
      .index = block->index[missile.lane], .time = time, .shooter = fire->from.object};
  if (salvo->def.on_hit || vl_id_is_set(handle)) {
    hit.hit = obstacle != NULL ? *obstacle : vl_missile_arrival(world, missile, &curve, fraction);
    hit.velocity = vl_missile_velocity(world, missile, &curve, time);
    vl_shot_move(world, handle, hit.hit.position, hit.velocity, curve.points);
  }
  vl_event event = {salvo->def.on_hit ? &vl_hit_event : NULL, time, salvo->gun.id, .payload = &hit};
  bool succeeded = vl_shot_finish(world, handle, event, true);
  vl_shot_strike(world, obstacle != NULL ? obstacle->body : block->target[missile.lane], time);
  missile.flight->flying &= (uint16_t)~bit;
  missile.flight->last_end = vl_max(missile.flight->last_end, time);
  salvo->gun.hit_count++;
  vl_gun_end_shots(world, &salvo->gun, fire, 1, time);
  return succeeded;
}

static bool collide(vl_world *world, vl_salvo *salvo, vl_flight *flight) {
  bool succeeded = true;
  for (unsigned lanes = flight->flying; lanes != 0;) {
    vl_missile missile = {flight, vl_take_lane(&lanes)};
    vl_hit obstacle;
    double time = 0;
    if (vl_missile_collide(world, salvo, missile, &obstacle, &time)) {
      flight->block->end[missile.lane] = time;
      flight->stopped |= vl_lane_bit(missile.lane);
      succeeded &= land(world, salvo, missile, &obstacle);
    }
  }
  return succeeded;
}

/* Missiles that nobody listens to only need counting. Their trails end where the target is at the
 * end of the tick. */
static unsigned land_unheard(vl_world *world, vl_salvo *salvo, vl_flight *flight, unsigned lanes) {
  const vl_missile_block *block = flight->block;
  if (salvo->def.on_hit || salvo->def.on_done) {
    return lanes;
  }
  unsigned heard = lanes & flight->handled;
  for (unsigned left = lanes & ~heard; left != 0;) {
    int lane = vl_take_lane(&left);
    unsigned alike = vl_lane_bit(lane) | (flight->is_uniform ? left : 0);
    vl_id target = flight->is_uniform ? flight->target.object : block->target[lane];
    left &= ~alike;
    if (vl_id_is_set(target) && vl_minds_shots(world, target)) {
      heard |= alike;
      continue;
    }
    int count = __builtin_popcount(alike);
    flight->flying &= (uint16_t)~alike;
    salvo->gun.hit_count += count;
    vl_gun_end_shots(world, &salvo->gun, flight->is_uniform ? flight->fire : block->fire[lane],
                     count, 0);
  }
  return heard;
}

static bool land_due(vl_world *world, vl_salvo *salvo, vl_flight *flight) {
  double limit = vl_world_clock(world)->end - VL_INSTANT;
  unsigned ended = vl_missile_kernels_of(world)->find_ended(flight, limit);
  bool succeeded = true;
  for (unsigned lanes = land_unheard(world, salvo, flight, ended); lanes != 0;) {
    succeeded &= land(world, salvo, (vl_missile){flight, vl_take_lane(&lanes)}, NULL);
  }
  return succeeded;
}

void vl_flight_retire(vl_salvo *salvo, const vl_flight *flight) {
  flight->block->next_spare = salvo->spare;
  salvo->spare = flight->block;
}

static void retire_faded(vl_salvo *salvo, double time) {
  vl_flight *flights = salvo->flights.items;
  double faded_by = time - vl_max(salvo->def.looks.linger, VL_FLASH_TIME);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < salvo->flights.count; i++) {
    if (flights[i].flying == 0 && flights[i].last_end < faded_by) {
      vl_flight_retire(salvo, &flights[i]);
    } else {
      flights[kept++] = flights[i];
    }
  }
  salvo->flights.count = kept;
}

static bool tick_salvo(vl_world *world, vl_salvo *salvo) {
  const vl_clock *clock = vl_world_clock(world);
  /* Closing the gaps moves every flight, so it is done only now and then. */
  if (clock->tick % 4 == 0) {
    retire_faded(salvo, clock->time);
  }
  vl_gun_watch_targets(world, &salvo->gun);
  bool succeeded = vl_salvo_launch_due(world, salvo, true);
  vl_place last_seen = {0};
  vl_flight *flights = salvo->flights.items;
  for (vl_flight *flight = flights; flight < flights + salvo->flights.count; flight++) {
    if (flight->flying == 0) {
      continue;
    }
    home(world, salvo, flight, &last_seen);
    if (salvo->def.collide.enabled) {
      succeeded &= collide(world, salvo, flight);
    }
    if (vl_is_due(clock, flight->next_end)) {
      succeeded &= land_due(world, salvo, flight);
    }
    for (unsigned lanes = flight->handled & flight->flying; lanes != 0;) {
      vl_missile_move_handle(world, (vl_missile){flight, vl_take_lane(&lanes)}, clock->end);
    }
  }
  return succeeded;
}

static bool tick(vl_world *world, void *state) {
  (void)state;
  bool succeeded = true;
  for (vl_salvo *salvo = vl_first_record(world, &vl_salvo_type); salvo != NULL;
       salvo = vl_next_record(salvo)) {
    if (salvo->flights.count > 0 || salvo->gun.due.moments.count > 0) {
      succeeded &= tick_salvo(world, salvo);
    }
  }
  return succeeded;
}

const vl_system vl_salvo_system = {.name = "salvos", .phase = VL_PHASE_SHOTS, .tick = tick};
