/* The salvos' tick: follow the targets, launch, collide, land. */
#include "salvo/missiles.h"

/* `obstacle` is NULL for a missile that reaches the end of its curve. */
static bool land(vl_world *world, vl_salvo *salvo, vl_missile missile, const vl_hit *obstacle) {
  vl_missile_block *block = missile.flight->block;
  vl_fire *fire = block->fire[missile.lane];
  double time = block->end[missile.lane];
  double fraction = vl_tick_fraction(vl_world_clock(world), time);
  vl_id handle =
      vl_missile_is(missile, missile.flight->handled) ? block->handle[missile.lane] : vl_no_id();
  vl_bezier curve = vl_missile_curve_at(world, missile, fraction);
  vl_shot_hit hit = {
      .index = block->index[missile.lane], .time = time, .shooter = fire->from.object};
  if (salvo->def.on_hit || vl_id_is_set(handle)) {
    hit.hit = obstacle != NULL ? *obstacle : vl_missile_arrival(world, missile, &curve, fraction);
    hit.velocity = vl_missile_velocity(world, missile, &curve, time);
    vl_shot_move(world, handle, hit.hit.position, hit.velocity, curve.points);
  }
  vl_event event = {salvo->def.on_hit ? &vl_hit_event : NULL, time, salvo->gun.id, .payload = &hit};
  bool succeeded = vl_shot_finish(world, handle, event, true);
  vl_shot_strike(world, obstacle != NULL ? obstacle->body : vl_missile_target(missile), time);
  vl_set_lane(block->finish, missile.lane, vl_to_floats(curve.points[3]));
  missile.flight->flying &= (uint16_t)~vl_lane_bit(missile.lane);
  missile.flight->last_end = vl_world_clock(world)->end;
  salvo->gun.hit_count++;
  vl_gun_end_shots(world, &salvo->gun, fire, 1, time);
  return succeeded;
}

static bool collide(vl_world *world, vl_salvo *salvo, vl_flight *flight) {
  bool succeeded = true;
  for (unsigned lanes = flight->flying & flight->block->near; lanes != 0;) {
    vl_missile missile = {salvo, flight, vl_take_lane(&lanes)};
    vl_hit obstacle;
    double time = 0;
    if (vl_missile_collide(world, missile, &obstacle, &time)) {
      flight->block->end[missile.lane] = time;
      flight->stopped |= vl_lane_bit(missile.lane);
      succeeded &= land(world, salvo, missile, &obstacle);
    }
  }
  return succeeded;
}

/* Fires lie apart in memory, so each is fetched when its missiles land, and told a little later. */
enum {
  most_unreported = 256
};

typedef struct unreported {
  int count;
  struct {
    vl_fire *fire;
    int32_t shots;
    double time;
  } ends[most_unreported];
} unreported;

static void report_ends(vl_world *world, vl_gun *gun, unreported *batch) {
  for (int i = 0; i < batch->count; i++) {
    vl_gun_end_shots(world, gun, batch->ends[i].fire, batch->ends[i].shots, batch->ends[i].time);
  }
  batch->count = 0;
}

static void add_end(unreported *batch, vl_fire *fire, int32_t shots, double time) {
  __builtin_prefetch(fire, 1);
  batch->ends[batch->count].fire = fire;
  batch->ends[batch->count].shots = shots;
  batch->ends[batch->count++].time = time;
}

/* Missiles whose hits nobody listens to only need counting; returns the others. Their trails end
 * where the target is at the end of the tick. */
static unsigned land_unheard(vl_salvo *salvo, vl_flight *flight, unsigned lanes,
                             unreported *batch) {
  vl_missile_block *block = flight->block;
  unsigned heard = salvo->def.on_hit ? lanes : lanes & flight->handled;
  int count = 0;
  bool ends_together = flight->has_one_fire && !salvo->def.on_done;
  for (unsigned left = lanes & ~heard; left != 0;) {
    int lane = vl_take_lane(&left);
    uint32_t number = flight->has_one_track ? flight->track : block->track[lane];
    const vl_track *track = number != 0 ? vl_track_numbered(salvo->tracks, number) : NULL;
    if (track != NULL && track->minds_shots) {
      heard |= vl_lane_bit(lane);
      continue;
    }
    count++;
    if (track != NULL && (flight->homing & vl_lane_bit(lane)) != 0) {
      vl_set_lane(block->finish, lane, track->end);
    }
    if (!ends_together) {
      add_end(batch, block->fire[lane], 1, block->end[lane]);
    }
  }
  unsigned unheard = lanes & ~heard;

  if (ends_together && count > 0) {
    add_end(batch, block->fire[__builtin_ctz(unheard)], count, 0);
  }
  flight->flying &= (uint16_t)~unheard;
  salvo->gun.hit_count += count;
  return heard;
}

static bool land_due(vl_world *world, vl_salvo *salvo, vl_flight *flight, unreported *batch) {
  const vl_clock *clock = vl_world_clock(world);
  if (batch->count > most_unreported - VL_BLOCK_SIZE) {
    report_ends(world, &salvo->gun, batch);
  }
  unsigned ended = 0;
  for (unsigned lanes = vl_missile_kernels_of(world)->find_arriving(flight, clock->end);
       lanes != 0;) {
    int lane = vl_take_lane(&lanes);
    ended |= vl_is_due(clock, flight->block->end[lane]) ? vl_lane_bit(lane) : 0;
  }
  bool succeeded = true;
  flight->last_end = clock->end;
  for (unsigned lanes = land_unheard(salvo, flight, ended, batch); lanes != 0;) {
    succeeded &= land(world, salvo, (vl_missile){salvo, flight, vl_take_lane(&lanes)}, NULL);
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
  salvo->first_flying = 0;
}

static bool tick_salvo(vl_world *world, vl_salvo *salvo) {
  enum {
    lookahead = 4
  };
  const vl_clock *clock = vl_world_clock(world);
  bool succeeded = vl_salvo_launch_due(world, salvo, true);
  vl_salvo_shape_pending(world, salvo);
  /* Closing the gaps moves every flight, so it is done only now and then. */
  if (clock->tick % 8 == 0) {
    retire_faded(salvo, clock->time);
  }
  unreported batch;
  batch.count = 0;
  uint32_t count = salvo->flights.count;
  while (salvo->first_flying < count && vl_flight_at(salvo, salvo->first_flying)->flying == 0) {
    salvo->first_flying++;
  }
  if (salvo->def.collide.enabled) {
    vl_salvo_find_near(world, salvo);
  }
  for (uint32_t i = salvo->first_flying; i < count; i++) {
    vl_flight *flight = vl_flight_at(salvo, i);
    if (salvo->def.collide.enabled) {
      succeeded &= collide(world, salvo, flight);
    }
    if (flight->flying != 0 && vl_is_due(clock, flight->first_end)) {
      const vl_missile_block *later =
          vl_flight_at(salvo, i + lookahead < count ? i + lookahead : i)->block;
      vl_warm_cache(later, offsetof(vl_missile_block, start));
      vl_warm_cache(later->finish,
                    offsetof(vl_missile_block, launch) - offsetof(vl_missile_block, finish));
      succeeded &= land_due(world, salvo, flight, &batch);
    }
  }
  report_ends(world, &salvo->gun, &batch);
  return succeeded;
}

static bool move_handles(vl_world *world, vl_salvo *salvo) {
  bool has_any = false;
  for (uint32_t i = salvo->first_flying; i < salvo->flights.count; i++) {
    vl_flight *flight = vl_flight_at(salvo, i);
    for (unsigned lanes = flight->handled & flight->flying; lanes != 0; has_any = true) {
      vl_missile_move_handle(world, (vl_missile){salvo, flight, vl_take_lane(&lanes)});
    }
  }
  salvo->has_handles = has_any;
  return has_any;
}

static bool tick(vl_world *world, void *tracks) {
  vl_salvo *first = vl_first_record(world, &vl_salvo_type);
  /* Shaping notes how long a track is needed, so it comes before any is freed. */
  for (vl_salvo *salvo = first; salvo != NULL; salvo = vl_next_record(salvo)) {
    vl_salvo_shape_pending(world, salvo);
  }
  vl_tracks_update(world, tracks);
  /* A missile may be another's shooter or target, so all handles move before anything else. */
  bool has_handles = false;
  for (vl_salvo *salvo = first; salvo != NULL; salvo = vl_next_record(salvo)) {
    has_handles |= salvo->has_handles && move_handles(world, salvo);
  }
  if (has_handles) {
    vl_tracks_update(world, tracks);
  }
  bool succeeded = true;
  for (vl_salvo *salvo = first; salvo != NULL; salvo = vl_next_record(salvo)) {
    if (salvo->flights.count > 0 || salvo->gun.waiting > 0) {
      succeeded &= tick_salvo(world, salvo);
    }
  }
  return succeeded;
}

static void release(vl_world *world, void *tracks) {
  vl_tracks_free(world, tracks);
}

const vl_system vl_salvo_system = {.name = "salvos",
                                   .phase = VL_PHASE_SHOTS,
                                   .state_size = sizeof(vl_tracks),
                                   .tick = tick,
                                   .release = release};
