/* Throwing at a point with whatever speed it takes. */
#include "cannon/internal.h"

#define BISECTIONS 100

static const vl_option throw_options[] = {
    {"time", VL_NUMBER, offsetof(vl_throw_options, time), .initial.number = VL_NONE,
     .limits = &(const vl_limits){1e-6, VL_LARGEST}, .flags = VL_OPTIONAL, .unit = "s",
     .help = "How long the flight takes."},
    {"apex", VL_NUMBER, offsetof(vl_throw_options, apex), .initial.number = VL_NONE,
     .limits = &vl_not_negative, .flags = VL_OPTIONAL, .unit = "m",
     .help = "Instead: how far above its start the arc rises, before it comes down on the point."},
    {"air", VL_INCLUDE, offsetof(vl_throw_options, air), .members = vl_air_options,
     .size = sizeof(vl_air)},
    {0},
};

const vl_option vl_throw_option = {"options", VL_GROUP, .members = throw_options,
                                   .size = sizeof(vl_throw_options), .shape = "ThrowOptions"};

/* The acceleration of a shell that stands still. */
static vl_vec3 pull_of(const vl_air *air) {
  return vl_add_scaled(air->gravity, air->wind, air->drag);
}

static vl_vec3 velocity_for(const vl_air *air, vl_vec3 offset, double time) {
  double fall = vl_arc_fall(air->drag, time);
  double covered =
      air->drag * time > 1 ? -vl_expm1(-air->drag * time) / air->drag : time - air->drag * fall;
  return vl_scale(vl_add_scaled(offset, pull_of(air), -fall), 1 / covered);
}

/* Whether the throw that takes this long is falling when it arrives, from above the apex. */
static bool overshoots(const vl_air *air, vl_vec3 offset, vl_vec3 up, double apex, double time) {
  vl_arc arc =
      vl_arc_launch(vl_all(0), velocity_for(air, offset, time), air->gravity, air->drag, air->wind);
  double rise = vl_dot(arc.velocity, up);
  double weight = -vl_dot(pull_of(air), up);
  if (rise <= 0) {
    return false;
  }
  double x = air->drag * rise / weight;
  double top = rise / weight * (x > 1e-6 ? vl_log(1 + x) / x : 1 - x / 2);
  return top <= time && vl_dot(vl_arc_after(&arc, top).position, up) >= apex;
}

static bool time_for_apex(vl_world *world, const vl_air *air, vl_vec3 offset, double apex,
                          double *time) {
  vl_vec3 up = vl_negate(vl_normalize(air->gravity));
  double weight = -vl_dot(pull_of(air), up);
  double climb = vl_dot(offset, up);
  if (!(weight > 1e-9)) {
    return vl_fail(world, "apex needs a gravity that brings the shell down; give a time instead");
  }
  if (apex < climb - 1e-9 || (apex == 0 && climb >= 0)) {
    return vl_fail(world, "apex must be above the start, and at least the target's %g m above it",
                   climb);
  }
  *time = sqrt(2 * apex / weight) + sqrt(2 * vl_max(apex - climb, 0) / weight);
  if (air->drag > 0) {
    double shorter = 0;
    for (int i = 0; i < BISECTIONS && !overshoots(air, offset, up, apex, *time); i++) {
      *time *= 2;
    }
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (shorter + *time) / 2;
      *(overshoots(air, offset, up, apex, middle) ? time : &shorter) = middle;
    }
  }
  return true;
}

bool vl_launch_velocity(vl_world *world, vl_vec3 from, vl_vec3 to, const vl_throw_options *options,
                        vl_vec3 *velocity) {
  if (!vl_value_check(world, &vl_throw_option, options)) {
    return false;
  }
  if (isnan(options->time) == isnan(options->apex)) {
    return vl_fail(world, "give either a time or an apex");
  }
  vl_air air = vl_air_in(world, options->air);
  double time = options->time;
  if (isnan(time) && !time_for_apex(world, &air, vl_sub(to, from), options->apex, &time)) {
    return false;
  }
  *velocity = velocity_for(&air, vl_sub(to, from), time);
  return vl_is_finite(*velocity) || vl_fail(world, "no finite velocity makes that throw");
}
