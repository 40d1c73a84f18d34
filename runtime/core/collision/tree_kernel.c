#include "collision/beam.h"
#include "math/lanes.h"

/* Stands in for a chord of zero, and keeps products with its inverse from being NaN. */
#define TINY 1e-18F

/* The beam, prepared for boxes. Each is first clipped against the chord, thickened by the bend. */
typedef struct slabs {
  float near_origin[3];
  float far_origin[3];
  float near_inverse[3];
  float far_inverse[3];
  unsigned near_side[3];
  /* On the axis that bends most, the beam is at from + s * (slope + s * bend). */
  unsigned axis;
  float slope;
  float turn; /* the share at which it turns round */
} slabs;

/* A node on the way down, with the shares of the beam at which it enters and leaves each child. */
typedef struct frame {
  _Alignas(VL_CACHE_LINE) float enters[VL_TREE_WIDTH];
  float leaves[VL_TREE_WIDTH];
  const vl_tree_node *node;
  unsigned pending; /* a bit for each child that is still to visit */
} frame;

static unsigned largest_axis(const float *v) {
  unsigned axis = fabsf(v[1]) > fabsf(v[0]);
  return fabsf(v[2]) > fabsf(v[axis]) ? 2 : axis;
}

static inline slabs slabs_of(const vl_beam *beam) {
  slabs result;
  for (unsigned i = 0; i < 3; i++) {
    float chord = fabsf(beam->chord[i]) < TINY ? TINY : beam->chord[i];
    float middle = beam->from[i] - beam->bend[i] / 8;
    float reach = copysignf(beam->thickness[i] + fabsf(beam->bend[i]) / 8, chord);
    result.near_side[i] = chord < 0;
    result.near_origin[i] = middle + reach;
    result.far_origin[i] = middle - reach;
    result.near_inverse[i] = 1 / chord;
    result.far_inverse[i] = result.near_inverse[i] * (float)(1 + VL_BEAM_ROUNDING);
  }
  result.axis = largest_axis(beam->bend);
  result.slope = beam->chord[result.axis] - beam->bend[result.axis];
  float bend = beam->bend[result.axis];
  result.turn = bend != 0 ? result.slope / (-2 * bend) : 0;
  return result;
}

/* Which boxes the parabola itself reaches, between entering and leaving their slabs. */
static inline unsigned bend_reaches(const vl_beam *beam, const slabs *ray, const vl_tree_node *node,
                                    unsigned first, vl_lanes enter, vl_lanes leave) {
  unsigned axis = ray->axis;
  float bend = beam->bend[axis];
  vl_lanes turn = vl_lanes_min(vl_lanes_max(vl_lanes_all(ray->turn), enter), leave);
  vl_lanes at_enter = enter * (ray->slope + enter * bend);
  vl_lanes at_leave = leave * (ray->slope + leave * bend);
  vl_lanes at_turn = turn * (ray->slope + turn * bend);
  vl_lanes low = vl_lanes_min(vl_lanes_min(at_enter, at_leave), at_turn);
  vl_lanes high = vl_lanes_max(vl_lanes_max(at_enter, at_leave), at_turn);
  vl_lanes min = vl_lanes_load(&node->planes[0][axis][first]);
  vl_lanes max = vl_lanes_load(&node->planes[1][axis][first]);
  return vl_lanes_at_most(low, max - (beam->from[axis] - beam->thickness[axis])) &
         vl_lanes_at_most(min - (beam->from[axis] + beam->thickness[axis]), high);
}

static inline unsigned clip_node(const vl_beam *beam, const slabs *ray, const vl_tree_node *node,
                                 float limit, frame *level) {
  unsigned reached = 0;
  level->node = node;
  __builtin_prefetch(node->children);
  for (unsigned first = 0; first < VL_TREE_WIDTH; first += VL_LANES) {
    vl_lanes enter = vl_lanes_all(0);
    vl_lanes leave = vl_lanes_all(limit);
    for (unsigned i = 0; i < 3; i++) {
      vl_lanes near = vl_lanes_load(&node->planes[ray->near_side[i]][i][first]);
      vl_lanes far = vl_lanes_load(&node->planes[1 - ray->near_side[i]][i][first]);
      enter = vl_lanes_max(enter, (near - ray->near_origin[i]) * ray->near_inverse[i]);
      leave = vl_lanes_min(leave, (far - ray->far_origin[i]) * ray->far_inverse[i]);
    }
    unsigned bits = vl_lanes_at_most(enter, leave);
    if (beam->is_bent) {
      bits &= bend_reaches(beam, ray, node, first, enter, leave);
    }
    vl_lanes_store(&level->enters[first], enter);
    vl_lanes_store(&level->leaves[first], leave);
    reached |= bits << first;
  }
  return reached;
}

/* A short stretch of the beam, sheared so that it runs along the third of its axes. */
typedef struct sight {
  unsigned axes[3];
  float from[3];
  float shear[2];
  float thickness[2];
  float near; /* along the third axis */
  float far;
} sight;

static inline sight sight_of(const vl_beam *beam, float enter, float leave, float magnitude) {
  float span = leave - enter;
  float from[3];
  float chord[3];
  float thickness[3];
  for (unsigned i = 0; i < 3; i++) {
    float sag = beam->bend[i] * span * span / 8;
    from[i] = beam->from[i] + enter * (beam->chord[i] + (enter - 1) * beam->bend[i]) - sag;
    chord[i] = span * (beam->chord[i] + (enter + leave - 1) * beam->bend[i]);
    thickness[i] = beam->thickness[i] + fabsf(sag) + magnitude * (float)(2 * VL_BEAM_ROUNDING);
  }
  unsigned z = largest_axis(chord);
  sight result = {.axes = {(z + 1) % 3, (z + 2) % 3, z}};
  float inverse = fabsf(chord[z]) < TINY ? 0 : 1 / chord[z];
  for (unsigned i = 0; i < 2; i++) {
    result.from[i] = from[result.axes[i]];
    result.shear[i] = chord[result.axes[i]] * inverse;
    result.thickness[i] = thickness[result.axes[i]] + fabsf(result.shear[i]) * thickness[z];
  }
  result.from[2] = from[z];
  result.near = (chord[z] < 0 ? chord[z] : 0) - thickness[z];
  result.far = (chord[z] > 0 ? chord[z] : 0) + thickness[z];
  return result;
}

static inline unsigned spans(const vl_lanes *corners, float min, float max) {
  vl_lanes low = vl_lanes_min(vl_lanes_min(corners[0], corners[1]), corners[2]);
  vl_lanes high = vl_lanes_max(vl_lanes_max(corners[0], corners[1]), corners[2]);
  return vl_lanes_at_most(low, vl_lanes_all(max)) & vl_lanes_at_most(vl_lanes_all(min), high);
}

/* Seen along the stretch, it is a rectangle, which misses a triangle if it lies wholly to the left
 * of one edge and wholly to the right of another. */
static inline unsigned triangles_in_sight(const sight *view, const vl_tree_leaf *leaf,
                                          unsigned first) {
  vl_lanes x[3];
  vl_lanes y[3];
  vl_lanes z[3];
  for (unsigned i = 0; i < 3; i++) {
    z[i] = vl_lanes_load(&leaf->corners[i][view->axes[2]][first]) - view->from[2];
    x[i] = vl_lanes_load(&leaf->corners[i][view->axes[0]][first]) - view->from[0];
    y[i] = vl_lanes_load(&leaf->corners[i][view->axes[1]][first]) - view->from[1];
    x[i] -= z[i] * view->shear[0];
    y[i] -= z[i] * view->shear[1];
  }
  unsigned left = ~0U;
  unsigned right = ~0U;
  for (unsigned i = 0; i < 3; i++) {
    vl_lanes edge_x = x[(i + 1) % 3] - x[i];
    vl_lanes edge_y = y[(i + 1) % 3] - y[i];
    vl_lanes side = x[i] * edge_y - y[i] * edge_x;
    vl_lanes margin =
        vl_lanes_abs(edge_y) * view->thickness[0] + vl_lanes_abs(edge_x) * view->thickness[1];
    left &= vl_lanes_at_most(side, margin);
    right &= vl_lanes_at_most(-side, margin);
  }
  return (left | right) & spans(x, -view->thickness[0], view->thickness[0]) &
         spans(y, -view->thickness[1], view->thickness[1]) & spans(z, view->near, view->far);
}

static inline void visit_leaf(const vl_tree *tree, const vl_walk *walk, const sight *view,
                              uint32_t item) {
  unsigned seen = 0;
  for (unsigned first = 0; first < VL_LEAF_WIDTH; first += VL_LANES) {
    seen |= triangles_in_sight(view, &tree->leaves[item], first) << first;
  }
  for (; seen != 0; seen &= seen - 1) {
    walk->visit(walk->user, item * VL_LEAF_WIDTH + (uint32_t)__builtin_ctz(seen));
  }
}

static inline float limit_of(const vl_walk *walk, const vl_beam *beam) {
  double share = (*walk->limit - beam->start) * beam->share_per_second;
  return (float)(vl_min(share, 1) * (1 + 2 * VL_BEAM_ROUNDING));
}

static inline unsigned entered_by(const frame *level, float limit) {
  unsigned bits = 0;
  for (unsigned first = 0; first < VL_TREE_WIDTH; first += VL_LANES) {
    bits |= vl_lanes_at_most(vl_lanes_load(&level->enters[first]), vl_lanes_all(limit)) << first;
  }
  return bits;
}

/* Picking the nearest each time takes no branch, where sorting would guess wrong at every node. */
static inline unsigned nearest_lane(const frame *level, unsigned bits) {
  if ((bits & (bits - 1)) == 0) {
    return (unsigned)__builtin_ctz(bits);
  }
  vl_lanes least = vl_lanes_all(INFINITY);
  for (unsigned first = 0; first < VL_TREE_WIDTH; first += VL_LANES) {
    vl_lane_bits lanes = vl_lane_numbers() + (int32_t)first;
    vl_lane_bits enters = (vl_lane_bits)vl_lanes_load(&level->enters[first]);
    vl_lanes keys = (vl_lanes)((enters & -VL_TREE_WIDTH) | lanes);
    vl_lanes pending = vl_lanes_keep(keys, bits >> first, INFINITY);
    least = first == 0 ? pending : vl_lanes_min(least, pending);
  }
  return (unsigned)((vl_lane_bits)vl_lanes_least(least))[0] % VL_TREE_WIDTH;
}

/* Waiting for memory is most of a walk, so every child that it may come to is sent for at once. */
__attribute__((always_inline)) static inline void
prefetch_children(const vl_tree *tree, const vl_tree_node *node, unsigned bits) {
  for (; bits != 0; bits &= bits - 1) {
    uint32_t child = node->children[__builtin_ctz(bits)];
    vl_warm_cache(child & VL_TREE_ITEM ? (const void *)&tree->leaves[child & ~VL_TREE_ITEM]
                                       : (const vl_tree_node *)tree->nodes.items + child,
                  sizeof(vl_tree_node));
  }
}

/* A straight beam has one sight for all its leaves. */
static inline void visit_item(const vl_tree *tree, const vl_walk *walk, const vl_beam *beam,
                              sight *view, const frame *level, unsigned lane) {
  uint32_t item = level->node->children[lane] & ~VL_TREE_ITEM;
  if (tree->leaves == NULL) {
    walk->visit(walk->user, item);
    return;
  }
  if (beam->is_bent) {
    vl_warm_cache(&tree->leaves[item], sizeof(vl_tree_leaf));
    *view = sight_of(beam, level->enters[lane], level->leaves[lane], tree->magnitude);
  }
  visit_leaf(tree, walk, view, item);
}

static inline void walk_beam(const vl_tree *tree, const vl_walk *walk, const vl_beam *beam) {
  const vl_tree_node *nodes = tree->nodes.items;
  slabs ray = slabs_of(beam);
  float limit = limit_of(walk, beam);
  frame stack[VL_TREE_HEIGHT + 1];
  frame *level = stack;
  unsigned bits = clip_node(beam, &ray, &nodes[tree->root], limit, level);
  sight view;
  if (!beam->is_bent && tree->leaves != NULL) {
    view = sight_of(beam, 0, 1, tree->magnitude);
  }
  while (bits != 0 || level > stack) {
    if (bits == 0) {
      level--;
      bits = level->pending & entered_by(level, limit);
      continue;
    }
    unsigned lane = nearest_lane(level, bits);
    uint32_t child = level->node->children[lane];
    bits &= ~(1U << lane);
    if (child & VL_TREE_ITEM) {
      visit_item(tree, walk, beam, &view, level, lane);
      limit = limit_of(walk, beam);
      bits &= entered_by(level, limit);
    } else {
      level->pending = bits;
      level += bits != 0;
      bits = clip_node(beam, &ray, &nodes[child], limit, level);
      if (tree->leaves != NULL && (bits & (bits - 1)) != 0) {
        prefetch_children(tree, level->node, bits);
      }
    }
  }
}

static void walk_tree(const vl_tree *tree, const vl_walk *walk) {
  int count = vl_beam_count(walk);
  double duration = count > 1 ? walk->duration / count : walk->duration;
  for (int i = 0; i < count && i * duration <= *walk->limit; i++) {
    vl_beam beam = vl_beam_of(walk, i * duration, duration);
    walk_beam(tree, walk, &beam);
  }
}

const vl_tree_kernels VL_KERNELS(vl_tree_kernels) = {walk_tree};
