/* Carrying carts over to an edited track. Each keeps its link and its share of it, if the link is
 * still there, and else moves to the nearest track. */
#include "rails/track.h"

/* A map's row and column name the same waypoint only while it has not moved. */
static uint32_t same_stop(const vl_graph *old, const vl_graph *graph, uint32_t stop) {
  uint32_t found = vl_glossary_find(&graph->stop_names, vl_stop_name(old, stop));
  const vl_stop *before = vl_stop_at(old, stop);
  bool is_other = found != VL_NOWHERE && before->is_numbered &&
                  !vl_same(before->position, vl_stop_at(graph, found)->position);
  return is_other ? VL_NOWHERE : found;
}

static int likeness(vl_port a, vl_port b) {
  return 2 * (a.side == b.side) + (a.branch == b.branch);
}

static uint32_t same_way(const vl_graph *old, const vl_graph *graph, uint32_t way) {
  uint32_t from = same_stop(old, graph, vl_way_start(old, way).stop);
  uint32_t to = same_stop(old, graph, vl_way_end(old, way).stop);
  uint32_t best = VL_NOWHERE;
  int best_likeness = -1;
  for (int i = 0; from != VL_NOWHERE && i < 4; i++) {
    uint32_t other = vl_stop_at(graph, from)->ways[i / 2][i % 2];
    if (other == VL_NOWHERE || vl_way_end(graph, other).stop != to) {
      continue;
    }
    int score = likeness(vl_way_start(old, way), vl_way_start(graph, other)) +
                likeness(vl_way_end(old, way), vl_way_end(graph, other));
    best = score > best_likeness ? other : best;
    best_likeness = score > best_likeness ? score : best_likeness;
  }
  return best;
}

/* Its way is VL_NOWHERE if the link is gone. */
static vl_leg same_leg(const vl_graph *old, const vl_graph *graph, vl_leg leg) {
  uint32_t way = same_way(old, graph, leg.way);
  double before = vl_rail_of(old, leg.way)->length;
  double length = way != VL_NOWHERE ? vl_rail_of(graph, way)->length : 0;
  double scale = before > 0 ? length / before : 0;
  return (vl_leg){way, vl_min(leg.from * scale, length),
                  leg.to >= before ? length : vl_min(leg.to * scale, length)};
}

static vl_leg nearest_leg(const vl_graph *graph, vl_pose pose) {
  uint32_t best = 0;
  double best_t = 0;
  double least = INFINITY;
  for (uint32_t way = 0; way < vl_way_count(graph); way += 2) {
    const vl_rail *rail = vl_rail_of(graph, way);
    if (vl_distance(rail->curve.points[0], pose.position) - rail->length >= least) {
      continue;
    }
    double t = vl_bezier_closest(&rail->curve, pose.position);
    double distance = vl_distance(vl_bezier_point(&rail->curve, t), pose.position);
    if (distance < least) {
      best = way;
      best_t = t;
      least = distance;
    }
  }
  const vl_rail *rail = vl_rail_of(graph, best);
  vl_ruler ruler = vl_ruler_of(&rail->curve);
  double along = vl_min(vl_ruler_distance(&ruler, best_t), rail->length);
  bool goes_back =
      vl_dot(vl_bezier_tangent(&rail->curve, best_t), vl_quat_axes(pose.rotation).forward) < 0;
  return goes_back ? (vl_leg){vl_way_back(best), 0, rail->length - along}
                   : (vl_leg){best, 0, along};
}

static void refit(vl_world *world, vl_cart *cart, const vl_graph *old) {
  const vl_graph *graph = cart->track->graph;
  double elapsed = vl_max(vl_simulated_time(world) - cart->since, 0);
  double distance =
      vl_min(cart->distance + cart->speed * elapsed, vl_rail_of(old, cart->way)->length);
  vl_leg leg = same_leg(old, graph, (vl_leg){cart->way, cart->entered, distance});
  vl_leg *trail = cart->trail.items;
  uint32_t kept = 0;
  for (; leg.way != VL_NOWHERE && kept < cart->trail.count; kept++) {
    trail[kept] = same_leg(old, graph, trail[kept]);
    if (trail[kept].way == VL_NOWHERE) {
      break;
    }
  }
  cart->trail.count = kept;
  uint32_t last_stop = same_stop(old, graph, cart->last_stop);
  if (leg.way == VL_NOWHERE) {
    leg = nearest_leg(graph, vl_way_pose(old, cart->way, distance));
    cart->is_stopped = false;
    last_stop = VL_NOWHERE;
  }
  cart->last_stop = last_stop != VL_NOWHERE ? last_stop : vl_way_start(graph, leg.way).stop;
  cart->entered = leg.from;
  vl_cart_jump(world, cart, leg.way, leg.to);
}

void vl_carts_refit(vl_world *world, vl_track *track, const vl_graph *old) {
  for (vl_cart *cart = vl_first_record(world, &vl_cart_type); cart != NULL;
       cart = vl_next_record(cart)) {
    if (cart->track == track) {
      refit(world, cart, old);
    }
  }
}
