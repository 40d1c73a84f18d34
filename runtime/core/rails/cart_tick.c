/* Moving the carts. All their arrivals in a tick are taken in time order, so that one cart's effect
 * on another, through a lever, does not depend on the tick rate. */
#include "rails/picture.h"
#include "world/steer.h"

void vl_cart_settle(vl_world *world, vl_cart *cart) {
  vl_settle(world, cart);
  for (uint32_t i = 0; i < cart->wagons.count; i++) {
    vl_settle(world, ((vl_wagon **)cart->wagons.items)[i]);
  }
}

void vl_cart_show(vl_world *world, vl_cart *cart, double distance) {
  const vl_track *track = cart->track;
  vl_steer(world, cart, vl_track_place(track, vl_way_pose(track->graph, cart->way, distance)));
  if (cart->wagons.count > 0) {
    vl_wagons_show(world, cart, distance);
  }
  if (cart->seen_moves != track->moves && vl_jumped(world, vl_id_of(track))) {
    vl_cart_settle(world, cart);
  }
  cart->seen_moves = track->moves;
}

static bool tell(vl_world *world, const vl_cart *cart, const vl_event_kind *kind, vl_port port,
                 double time) {
  vl_arrival arrival = {vl_stop_name(cart->track->graph, port.stop), time, vl_opposite(port.side),
                        vl_id_of(cart)};
  return vl_queue_event(world, &(vl_event){kind, time, vl_id_of(cart), .payload = &arrival});
}

static void go_on(vl_world *world, vl_cart *cart, vl_passage passage, double time) {
  double length = vl_rail_of(cart->track->graph, cart->way)->length;
  /* Between two dead ends at one point, it would turn round for ever. */
  cart->is_stopped =
      passage.way == VL_NOWHERE || (passage.is_dead_end && time == cart->turn_time && length == 0);
  cart->turn_time = passage.is_dead_end ? time : cart->turn_time;
  if (cart->is_stopped) {
    vl_cart_set_off(cart, cart->way, length, time);
    return;
  }
  vl_trail_add(world, cart, length);
  vl_cart_set_off(cart, passage.way, 0, time);
}

/* A cart that has waited here was announced when it came. */
static bool pass(vl_world *world, vl_cart *cart, double time) {
  vl_track *track = cart->track;
  vl_port port = vl_way_end(track->graph, cart->way);
  bool has_waited = cart->is_stopped;
  bool is_told =
      has_waited || !cart->def.on_waypoint || tell(world, cart, &vl_waypoint_event, port, time);
  vl_passage passage = vl_pass(track->graph, cart->way, track->levers.bits, cart->def.at_end);
  for (int i = 0; i < 2 && passage.flipped[0] != passage.flipped[1]; i++) {
    is_told &= passage.flipped[i] == VL_NOWHERE ||
               vl_track_tell(world, track, passage.flipped[i], time, vl_id_of(cart));
  }
  if (passage.is_dead_end && cart->def.on_end && !has_waited) {
    is_told &= tell(world, cart, &vl_end_event, port, time);
  }
  cart->last_stop = port.stop;
  cart->came = (vl_coming){cart->way, vl_world_clock(world)->tick, time};
  go_on(world, cart, passage, time);
  return is_told;
}

/* A dead end opens when its lever is thrown, or when the track is extended. */
static bool may_go_on(const vl_cart *cart) {
  const vl_junction *junction = vl_junction_of(cart->track->graph, cart->way);
  return cart->is_stopped && cart->speed > 0 && junction->exits[VL_MAIN] != VL_NOWHERE &&
         !vl_is_against(junction, cart->track->levers.bits, VL_TRAILING_BLOCK);
}

static bool await(vl_world *world, vl_queue *arrivals, const vl_cart *cart, double time) {
  return vl_queue_push(world, arrivals,
                       (vl_moment){time, vl_birth_order(cart), vl_id_bits(vl_id_of(cart))});
}

/* Out of time or memory, it waits at the end of its link. */
static void hold(vl_world *world, vl_cart *cart) {
  double length = vl_rail_of(cart->track->graph, cart->way)->length;
  vl_cart_set_off(cart, cart->way, length, vl_world_clock(world)->end);
  vl_cart_show(world, cart, length);
}

static bool take_arrivals(vl_world *world, vl_queue *arrivals) {
  const vl_clock *clock = vl_world_clock(world);
  bool succeeded = true;
  for (uint32_t count = 0; vl_queue_first(arrivals) != NULL; count++) {
    vl_moment moment = vl_queue_pop(arrivals);
    vl_cart *cart =
        vl_record_of(world, (vl_id){(uint32_t)moment.item, (uint32_t)(moment.item >> 32U)}, NULL);
    if (count >= VL_MAX_ARRIVALS_A_TICK) {
      succeeded = vl_fail(world,
                          "carts may pass at most %d waypoints in a tick, and one that runs at %g "
                          "m/s was still going at waypoint \"%s\"",
                          VL_MAX_ARRIVALS_A_TICK, cart->speed,
                          vl_stop_name(cart->track->graph, cart->last_stop));
      hold(world, cart);
      continue;
    }
    succeeded &= pass(world, cart, moment.time);
    if (vl_is_due(clock, cart->arrival)) {
      succeeded &= await(world, arrivals, cart, cart->arrival);
    } else {
      vl_cart_show(world, cart, vl_cart_distance_at(cart, clock->end));
    }
  }
  return succeeded;
}

static bool tick(vl_world *world, void *state) {
  vl_queue *arrivals = &((vl_rails_state *)state)->arrivals;
  const vl_clock clock = *vl_world_clock(world);
  bool succeeded = true;
  for (vl_cart *cart = vl_first_record(world, &vl_cart_type); cart != NULL;
       cart = vl_next_record(cart)) {
    bool runs = cart->arrival < INFINITY && clock.dt > 0;
    if (vl_is_due(&clock, cart->arrival) || (!runs && clock.dt > 0 && may_go_on(cart))) {
      if (!await(world, arrivals, cart, runs ? cart->arrival : clock.time)) {
        succeeded = false;
        hold(world, cart);
      }
    } else if (runs || cart->seen_moves != cart->track->moves) {
      vl_cart_show(world, cart, vl_cart_distance_at(cart, clock.end));
    }
  }
  return take_arrivals(world, arrivals) && succeeded;
}

/* Events that were queued late in one tick are read in the next. */
static void free_retired(vl_world *world, vl_rails_state *state, uint64_t before_tick) {
  for (vl_graph **link = &state->retired; *link != NULL;) {
    vl_graph *graph = *link;
    if (graph->retired_tick < before_tick) {
      *link = graph->next_retired;
      vl_graph_free(world, graph);
    } else {
      link = &graph->next_retired;
    }
  }
}

static void begin(vl_world *world, void *state) {
  uint64_t now = vl_world_clock(world)->tick;
  free_retired(world, state, now > 0 ? now - 1 : 0);
}

static void release(vl_world *world, void *state) {
  free_retired(world, state, UINT64_MAX);
  vl_queue_free(world, &((vl_rails_state *)state)->arrivals);
}

const vl_system vl_rails_system = {
    .name = "rails",
    .phase = VL_PHASE_MOTION,
    .state_size = sizeof(vl_rails_state),
    .begin = begin,
    .tick = tick,
    .draw = vl_verdicts_draw,
    .release = release,
};
