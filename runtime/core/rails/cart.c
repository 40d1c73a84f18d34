/* What a game may ask of a cart. */
#include "rails/track.h"

double vl_cart_distance(const vl_world *world, const vl_cart *cart) {
  return vl_cart_distance_at(cart, vl_simulated_time(world));
}

void vl_cart_set_off(vl_cart *cart, uint32_t way, double distance, double time) {
  double left = vl_rail_of(cart->track->graph, way)->length - distance;
  cart->way = way;
  cart->distance = distance;
  cart->since = time;
  cart->arrival = cart->speed > 0 && !cart->is_stopped ? time + left / cart->speed : INFINITY;
}

void vl_cart_jump(vl_world *world, vl_cart *cart, uint32_t way, double distance) {
  vl_cart_set_off(cart, way, distance, vl_max(cart->since, vl_simulated_time(world)));
  cart->came.way = VL_NOWHERE;
  vl_train_lay_out(world, cart);
  vl_cart_show(world, cart, distance);
  vl_cart_settle(world, cart);
}

void vl_cart_put(vl_world *world, vl_cart *cart, uint32_t stop, vl_direction direction) {
  const vl_graph *graph = cart->track->graph;
  uint32_t way = vl_first_way(graph, stop, direction, cart->track->levers.bits, cart->def.at_end);
  uint32_t other = vl_exit_from(graph, stop, vl_opposite(direction), cart->track->levers.bits);
  cart->is_stopped = way == VL_NOWHERE;
  if (cart->is_stopped) {
    way = other != VL_NOWHERE ? vl_way_back(other) : vl_stop_at(graph, stop)->home;
  }
  cart->last_stop = stop;
  cart->turn_time = -INFINITY;
  cart->trail.count = 0;
  cart->entered = 0;
  cart->since = vl_world_clock(world)->now;
  vl_cart_jump(world, cart, way, cart->is_stopped ? vl_rail_of(graph, way)->length : 0);
}

uint32_t vl_cart_find_start(vl_world *world, const vl_track *track, const char *name) {
  name = name == NULL && track->def.puzzle.enabled ? track->def.puzzle.from : name;
  return name != NULL ? vl_graph_find_stop(world, track->graph, name) : track->graph->start;
}

/* By the time that its event is read, the cart is past the waypoint. Turning it there would bring
 * it to the same waypoint again. */
static void turn_at_waypoint(vl_world *world, vl_cart *cart) {
  if (cart->is_stopped) {
    vl_trail_add(world, cart, cart->distance);
  }
  cart->is_stopped = false;
  vl_cart_set_off(cart, vl_way_back(cart->came.way), 0, cart->came.time);
  cart->came.way = VL_NOWHERE;
  vl_cart_show(world, cart, vl_cart_distance(world, cart));
}

void vl_cart_turn(vl_world *world, vl_cart *cart) {
  if (cart->came.way != VL_NOWHERE && cart->came.tick == vl_world_clock(world)->tick) {
    turn_at_waypoint(world, cart);
    return;
  }
  double distance = vl_cart_distance(world, cart);
  vl_trail_add(world, cart, distance);
  cart->entered = vl_rail_of(cart->track->graph, cart->way)->length - distance;
  cart->is_stopped = false;
  vl_cart_set_off(cart, vl_way_back(cart->way), cart->entered,
                  vl_max(cart->since, vl_simulated_time(world)));
  vl_cart_show(world, cart, cart->distance);
}

static vl_cart *cart_of(vl_world *world, vl_id id) {
  vl_cart *cart = vl_record_of(world, id, &vl_cart_type);
  if (cart == NULL) {
    vl_fail(world, "that is no live cart");
  }
  return cart;
}

bool vl_cart_reverse(vl_world *world, vl_id id) {
  vl_cart *cart = cart_of(world, id);
  if (cart != NULL) {
    vl_cart_turn(world, cart);
  }
  return cart != NULL;
}

bool vl_cart_place(vl_world *world, vl_id id, const char *waypoint, vl_direction direction) {
  vl_cart *cart = cart_of(world, id);
  uint32_t stop = cart != NULL ? vl_cart_find_start(world, cart->track,
                                                    waypoint != NULL ? waypoint : cart->def.start)
                               : VL_NOWHERE;
  if (stop != VL_NOWHERE) {
    vl_cart_put(world, cart, stop, direction == VL_FORWARD ? VL_FORWARD : VL_BACKWARD);
  }
  return stop != VL_NOWHERE;
}

bool vl_cart_teleport(vl_world *world, vl_id id, vl_vec3 point) {
  vl_cart *cart = cart_of(world, id);
  if (cart == NULL || !vl_value_check(world, &(vl_option){"position", VL_VECTOR}, &point)) {
    return false;
  }
  const vl_graph *graph = cart->track->graph;
  vl_quat facing = vl_way_pose(graph, cart->way, vl_cart_distance(world, cart)).rotation;
  vl_leg leg = vl_nearest_leg(graph, (vl_pose){vl_pose_unapply(cart->track->pose, point), facing});
  cart->is_stopped = false;
  cart->last_stop = vl_way_start(graph, leg.way).stop;
  cart->trail.count = 0;
  cart->entered = 0;
  vl_cart_jump(world, cart, leg.way, leg.to);
  return true;
}

/* Whether the other exit is all that the other state of this lever would have changed. */
static bool only_picks_exit(const vl_junction *junction, uint32_t lever) {
  bool is_overruled = junction->auto_lever == lever &&
                      (junction->setting == VL_SET_MAIN || junction->setting == VL_SET_ALT);
  return junction->lever == lever && junction->trailing == VL_TRAILING_PASS && !is_overruled &&
         junction->exits[VL_MAIN] != junction->exits[VL_ALT];
}

/* Bodies must keep still while shots fly, so a cart's pose follows in the next tick. */
void vl_carts_redirect(vl_world *world, const vl_track *track, uint32_t lever, double time) {
  for (vl_cart *cart = vl_first_record(world, &vl_cart_type); cart != NULL;
       cart = vl_next_record(cart)) {
    bool came_later =
        cart->track == track && cart->came.way != VL_NOWHERE && cart->came.time > time;
    const vl_junction *junction = came_later ? vl_junction_of(track->graph, cart->came.way) : NULL;
    if (junction != NULL && only_picks_exit(junction, lever)) {
      vl_cart_set_off(cart, junction->exits[cart->way == junction->exits[VL_MAIN]], 0,
                      cart->came.time);
    }
  }
}

vl_choice vl_cart_choice(const vl_cart *cart) {
  if (cart->is_stopped) {
    return (vl_choice){VL_NOWHERE, VL_NOWHERE};
  }
  return vl_next_choice(cart->track->graph, cart->way, cart->track->levers.bits, cart->def.at_end);
}

static uint32_t next_lever(const vl_cart *cart) {
  uint32_t way = vl_cart_choice(cart).way;
  return way != VL_NOWHERE ? vl_junction_of(cart->track->graph, way)->lever : VL_NOWHERE;
}

const char *vl_cart_next_lever(const vl_world *world, vl_id id) {
  const vl_cart *cart = vl_record_of(world, id, &vl_cart_type);
  return cart != NULL ? vl_lever_name(cart->track->graph, next_lever(cart)) : NULL;
}

bool vl_cart_pull(vl_world *world, vl_id id, const char **lever) {
  vl_cart *cart = cart_of(world, id);
  uint32_t index = cart != NULL ? next_lever(cart) : VL_NOWHERE;
  *lever = NULL;
  if (index == VL_NOWHERE) {
    return cart != NULL;
  }
  *lever = vl_lever_name(cart->track->graph, index);
  vl_lever_flip(cart->track->levers.bits, index);
  return vl_track_tell(world, cart->track, index, vl_world_clock(world)->now, id);
}

vl_cart_status vl_cart_status_of(const vl_world *world, vl_id id) {
  const vl_cart *cart = vl_record_of(world, id, &vl_cart_type);
  if (cart == NULL) {
    return (vl_cart_status){0};
  }
  const vl_graph *graph = cart->track->graph;
  double length = vl_rail_of(graph, cart->way)->length;
  return (vl_cart_status){
      .waypoint = vl_stop_name(graph, cart->last_stop),
      .toward = vl_stop_name(graph, vl_way_end(graph, cart->way).stop),
      .progress = length > 0 ? vl_cart_distance(world, cart) / length : 1,
      .direction = vl_way_start(graph, cart->way).side,
      .heading = vl_track_heading(cart->track, cart->def.object.rotation),
      .stopped = cart->is_stopped,
  };
}
