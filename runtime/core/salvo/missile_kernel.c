/* Plain loops over the 16 lanes of a block, which the compiler turns into vector code for each
 * path. Lanes do not mix and nothing is contracted, so every path gives the same bits. */
#include <string.h>

#include "salvo/missiles.h"

static void draw_randoms(uint64_t key, vl_salvo *salvo) {
  for (uint32_t draw = 0; draw < VL_MISSILE_DRAWS; draw++) {
    for (uint32_t lane = 0; lane < VL_LANES; lane++) {
      salvo->draws[draw][lane] = vl_random_lane(key, draw * VL_LANES + lane);
    }
  }
}

static inline float at_least(float value, float least) {
  return value > least ? value : least;
}

static inline float offset_on(const vl_curve_end *end, int axis, const float (*draws)[VL_LANES],
                              int lane) {
  return end->corner[axis] + end->edges[0][axis] * draws[0][lane] +
         end->edges[1][axis] * draws[1][lane] + end->edges[2][axis] * draws[2][lane];
}

__attribute__((always_inline)) static inline void
launch_lanes(vl_missile_block *restrict block, const float (*restrict draws)[VL_LANES],
             const vl_launch *restrict launch, int first, int count) {
  const vl_curve_end *start = &launch->ends[0];
  const vl_curve_end *finish = &launch->ends[1];
  for (int axis = 0; axis < 3; axis++) {
    float least = axis == 1 ? launch->min_height : -INFINITY;
    VL_EACH_LANE
    for (int lane = first; lane < first + count; lane++) {
      float lead = offset_on(finish, axis, draws + 4, lane);
      block->lead[axis][lane] = lead;
      block->points[0][axis][lane] = start->position[axis];
      block->points[1][axis][lane] =
          at_least(start->position[axis] + offset_on(start, axis, draws + 1, lane), least);
      block->points[2][axis][lane] = at_least(finish->position[axis] + lead, least);
      block->points[3][axis][lane] = finish->position[axis];
    }
  }
  VL_EACH_LANE
  for (int lane = first; lane < first + count; lane++) {
    double duration = launch->shortest + launch->spread * draws[0][lane];
    block->delay[lane] = launch->delay;
    block->rate[lane] = 1 / (float)duration;
    block->launch[lane] = launch->time;
    block->end[lane] = launch->time + duration;
    block->index[lane] = launch->first_index + (lane - first);
    block->fire[lane] = launch->fire;
  }
  for (int lane = first; lane < first + count; lane++) {
    block->target[lane] = launch->target;
  }
}

static void launch(vl_missile_block *block, const vl_salvo *salvo, const vl_launch *shared,
                   int first_lane, int count) {
  /* Constant bounds let the compiler drop the loops. */
  if (count == VL_LANES) {
    launch_lanes(block, salvo->draws, shared, 0, VL_LANES);
    return;
  }
  for (int lane = first_lane; lane < first_lane + count; lane++) {
    launch_lanes(block, salvo->draws, shared, lane, 1);
    block->index[lane] += lane - first_lane;
  }
}

static const uint32_t lane_bits[VL_LANES] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                             0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                             0x1000, 0x2000, 0x4000, 0x8000};

static void steer(vl_missile_block *block, unsigned lanes, vec3s end, float min_height) {
  for (int axis = 0; axis < 3; axis++) {
    float least = axis == 1 ? min_height : -INFINITY;
    float *third = block->points[2][axis];
    float *last = block->points[3][axis];
    VL_EACH_LANE
    for (int lane = 0; lane < VL_LANES; lane++) {
      bool is_steered = (lanes & lane_bits[lane]) != 0;
      third[lane] =
          is_steered ? at_least(end.raw[axis] + block->lead[axis][lane], least) : third[lane];
      last[lane] = is_steered ? end.raw[axis] : last[lane];
    }
  }
}

static unsigned find_ended(vl_flight *flight, double limit) {
  const double *end = flight->block->end;
  uint32_t flying = flight->flying;
  uint32_t ended = 0;
  double soonest = INFINITY;
  double latest = flight->last_end;
#pragma omp simd reduction(| : ended) reduction(min : soonest) reduction(max : latest)
  for (int lane = 0; lane < VL_LANES; lane++) {
    uint32_t bit = flying & lane_bits[lane];
    double time = end[lane];
    double if_staying = (bit != 0) & (time >= limit) ? time : INFINITY;
    double if_flying = bit != 0 ? time : 0;
    ended |= time < limit ? bit : 0;
    soonest = if_staying < soonest ? if_staying : soonest;
    latest = if_flying > latest ? if_flying : latest;
  }
  flight->next_end = soonest;
  flight->last_end = latest;
  return ended;
}

static inline float blend(const float (*points)[3][VL_LANES], int axis, int lane,
                          const float *weights) {
  return (weights[0] * points[0][axis][lane] + weights[1] * points[1][axis][lane]) +
         (weights[2] * points[2][axis][lane] + weights[3] * points[3][axis][lane]);
}

static inline void evaluate(const vl_missile_block *restrict block, float age,
                            float *restrict xyz) {
#pragma GCC unroll 1
  for (int lane = 0; lane < VL_LANES; lane++) {
    float t = at_least((age - block->delay[lane]) * block->rate[lane], 0);
    t = t < 1 ? t : 1;
    float u = 1 - t;
    float middle = 3 * u * t;
    const float weights[4] = {u * u * u, middle * u, middle * t, t * t * t};
    xyz[3 * lane + 0] = blend(block->points, 0, lane, weights);
    xyz[3 * lane + 1] = blend(block->points, 1, lane, weights);
    xyz[3 * lane + 2] = blend(block->points, 2, lane, weights);
  }
}

static void positions(const vl_flight *flights, uint32_t count, double time, vec3s *out) {
  for (const vl_flight *flight = flights; flight < flights + count; flight++) {
    float age = (float)(time - flight->epoch);
    if (flight->flying == VL_ALL_LANES) {
      evaluate(flight->block, age, (float *)out);
      out += VL_LANES;
    } else if (flight->flying != 0) {
      vec3s all[VL_LANES];
      evaluate(flight->block, age, (float *)all);
      for (unsigned lanes = flight->flying; lanes != 0;) {
        *out++ = all[vl_take_lane(&lanes)];
      }
    }
  }
}

const vl_missile_kernels VL_KERNELS(vl_missile_kernels) = {draw_randoms, launch, steer, find_ended,
                                                           positions};
