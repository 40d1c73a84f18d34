/* Turning the groups of a firing pattern into missiles. */
#include <string.h>

#include "salvo/missiles.h"

/* A block takes launches for this many seconds, so that its times stay exact as floats. */
static const double open_time = 4;

static const double shortest_flight = 1e-6;

static vl_missile_block *take_block(vl_world *world, vl_salvo *salvo) {
  vl_missile_block *block = salvo->spare;
  if (block == NULL) {
    return vl_allocate_zeroed(world, sizeof *block);
  }
  salvo->spare = block->next_spare;
  return block;
}

static vl_flight *open_flight(vl_world *world, vl_salvo *salvo, int lane, double time) {
  vl_array *flights = &salvo->flights;
  vl_flight *last = flights->count > 0 ? (vl_flight *)flights->items + flights->count - 1 : NULL;
  if (last != NULL && last->used < vl_lane_bit(lane) && time - last->epoch < open_time) {
    return last;
  }
  bool has_room = vl_array_reserve(world, flights, flights->count + 1, sizeof(vl_flight));
  vl_missile_block *block = has_room ? take_block(world, salvo) : NULL;
  if (block == NULL) {
    return NULL;
  }
  vl_flight *flight = (vl_flight *)flights->items + flights->count++;
  *flight = (vl_flight){block, ++salvo->flight_count, time, .next_end = INFINITY, .last_end = time};
  return flight;
}

static void store(float *floats, vl_vec3 v) {
  memcpy(floats, vl_to_floats(v).raw, sizeof(vec3s));
}

static void plan_end(vl_curve_end *end, vl_vec3 position, const vl_axes *axes,
                     const vl_offset *offset) {
  vl_vec3 corner = vl_scale(axes->right, offset->right.min);
  corner = vl_add_scaled(corner, axes->up, offset->up.min);
  corner = vl_add_scaled(corner, axes->forward, offset->forward.min);
  double reach = offset->distance;
  store(end->position, position);
  store(end->corner, vl_scale(corner, reach));
  store(end->edges[0], vl_scale(axes->right, reach * (offset->right.max - offset->right.min)));
  store(end->edges[1], vl_scale(axes->up, reach * (offset->up.max - offset->up.min)));
  store(end->edges[2],
        vl_scale(axes->forward, reach * (offset->forward.max - offset->forward.min)));
}

static void plan_ends(const vl_world *world, const vl_salvo *salvo, vl_pose from, vl_place target,
                      vl_launch *launch) {
  vl_pose to = vl_place_at(world, target, launch->time);
  vl_axes outward = vl_axes_facing(vl_sub(to.position, from.position), vl_v3(0, 1, 0));
  vl_axes backward = {vl_negate(outward.right), outward.up, vl_negate(outward.forward)};
  if (salvo->def.axes == VL_AXES_BODY) {
    outward = vl_id_is_set(launch->fire->from.object) ? vl_quat_axes(from.rotation) : outward;
    backward = vl_alive(world, target.object) ? vl_quat_axes(to.rotation) : backward;
  }
  plan_end(&launch->ends[0], from.position, &outward, &salvo->def.start_offset);
  plan_end(&launch->ends[1], to.position, &backward, &salvo->def.end_offset);
  launch->target = target.object;
}

static void set_pace(const vl_salvo *salvo, vl_missile missile) {
  vl_missile_block *block = missile.flight->block;
  vl_bezier curve = vl_missile_curve(missile);
  block->rulers[missile.lane] = vl_ruler_of(&curve);
  double duration =
      vl_clamp(vl_ruler_length(&block->rulers[missile.lane]) / salvo->def.flight_speed,
               shortest_flight, VL_LARGEST);
  block->rate[missile.lane] = 1 / (float)duration;
  block->end[missile.lane] = block->launch[missile.lane] + duration;
  missile.flight->paced |= vl_lane_bit(missile.lane);
  missile.flight->next_end = vl_min(missile.flight->next_end, block->end[missile.lane]);
}

static bool reserve_rulers(vl_world *world, const vl_salvo *salvo, vl_missile_block *block) {
  if (isnan(salvo->def.flight_speed) || block->rulers != NULL) {
    return true;
  }
  block->rulers = vl_allocate(world, VL_LANES * sizeof(vl_ruler));
  return block->rulers != NULL;
}

static void note_launch(const vl_salvo *salvo, vl_flight *flight, const vl_launch *launch,
                        uint16_t lanes) {
  if (flight->used == 0) {
    flight->is_uniform = true;
    flight->fire = launch->fire;
    flight->target.object = launch->target;
  }
  flight->is_uniform &=
      flight->fire == launch->fire && vl_id_equal(flight->target.object, launch->target);
  /* Nothing equals this, so the next tick steers the new lanes. */
  flight->target.point.x = VL_NONE;
  flight->used |= lanes;
  flight->flying |= lanes;
  flight->homing |= salvo->def.homing && vl_id_is_set(launch->target) ? lanes : 0;
  flight->next_end = vl_min(flight->next_end, launch->time + launch->shortest);
}

/* Launches as many of `wanted` as one block takes, and returns how many; 0 on failure. Running out
 * of room for a handle clears `succeeded`, but the missile flies. */
static int launch_into_block(vl_world *world, vl_salvo *salvo, vl_launch *launch, int32_t wanted,
                             bool *succeeded) {
  const vl_missile_kernels *kernels = vl_missile_kernels_of(world);
  int first = (int)(salvo->launched % VL_LANES);
  int count = wanted < VL_LANES - first ? wanted : VL_LANES - first;
  vl_flight *flight = open_flight(world, salvo, first, launch->time);
  if (flight == NULL || !reserve_rulers(world, salvo, flight->block)) {
    return 0;
  }
  if (first == 0) {
    kernels->draw_randoms(vl_random_bits(vl_random_of(salvo)), salvo);
  }
  launch->delay = (float)(launch->time - flight->epoch);
  kernels->launch(flight->block, salvo, launch, first, count);
  note_launch(salvo, flight, launch, (uint16_t)(((1U << (unsigned)count) - 1) << (unsigned)first));
  salvo->launched += (uint64_t)count;
  bool is_paced = !isnan(salvo->def.flight_speed);
  for (int lane = first; (is_paced || salvo->def.on_launch) && lane < first + count; lane++) {
    if (is_paced) {
      set_pace(salvo, (vl_missile){flight, lane});
    }
    if (salvo->def.on_launch) {
      *succeeded &=
          vl_missile_add_handle(world, salvo, (vl_missile){flight, lane}, launch->time, true);
    }
  }
  return count;
}

static bool launch_group(vl_world *world, vl_salvo *salvo, const vl_group *group) {
  const vl_salvo_def *def = &salvo->def;
  const vl_place *targets = group->fire->targets.items;
  uint32_t target_count = group->fire->targets.count;
  vl_pose from = vl_place_at(world, group->fire->from, group->time);
  vl_launch launch;
  launch.min_height = vl_salvo_floor(salvo);
  launch.time = group->time;
  launch.shortest = vl_clamp(def->duration.min / def->speed, shortest_flight, VL_LARGEST);
  launch.spread = vl_min((def->duration.max - def->duration.min) / def->speed, VL_LARGEST);
  launch.fire = group->fire;
  bool succeeded = true;
  for (int32_t done = 0, count = 0; done < group->count; done += count) {
    launch.first_index = group->first_index + done;
    if (done == 0 || target_count > 1) {
      plan_ends(world, salvo, from, targets[(uint32_t)(launch.first_index - 1) % target_count],
                &launch);
    }
    count = launch_into_block(world, salvo, &launch, target_count > 1 ? 1 : group->count - done,
                              &succeeded);
    if (count == 0) {
      vl_gun_end_shots(world, &salvo->gun, group->fire, group->count - done, group->time);
      return false;
    }
  }
  return succeeded;
}

bool vl_salvo_launch_due(vl_world *world, vl_salvo *salvo, bool within_tick) {
  bool succeeded = true;
  for (vl_group group; vl_gun_next_group(world, &salvo->gun, within_tick, &group);) {
    succeeded &= launch_group(world, salvo, &group);
  }
  return succeeded;
}
