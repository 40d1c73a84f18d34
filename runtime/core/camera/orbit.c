#include "camera/orbit.h"

#include "volley/scene.h"

enum {
  KEY_HOME = 74,
  MOUSE_MIDDLE = VL_MOUSE_LEFT + 1,
  MOUSE_RIGHT = VL_MOUSE_LEFT + 2
};

static const double fov = 45;
static const double degrees_a_pixel = 0.3;
static const double zoom_a_notch = 0.12;
/* Room about the bodies, in metres, for what flies between them. */
static const vl_vec3 room = {2.5, 0, 2.5};
static const double headroom = 3;

static vl_quat rotation_of(const vl_orbit_place *place) {
  return vl_quat_from_angles((vl_angles){place->yaw, place->pitch, 0});
}

/* The least distance from which the whole box is on the canvas. */
static double distance_to_see(vl_vec3 half, vl_quat rotation, vl_canvas canvas) {
  double up = vl_tan(vl_radians(fov / 2));
  double right = up * canvas.width / canvas.height;
  double distance = 0;
  for (unsigned corner = 0; corner < 8; corner++) {
    vl_vec3 side = vl_v3(corner & 1U ? 1 : -1, corner & 2U ? 1 : -1, corner & 4U ? 1 : -1);
    vl_vec3 seen = vl_rotate(vl_quat_inverse(rotation), vl_mul(half, side));
    distance = vl_max(distance, seen.z + vl_max(fabs(seen.x) / right, fabs(seen.y) / up));
  }
  return distance;
}

static vl_orbit framing(const vl_world *world) {
  vl_extent extent = vl_scene_measure(world);
  bool is_empty = !(extent.low.x <= extent.high.x);
  if (is_empty) {
    extent = (vl_extent){{-3, 0, -3}, {3, 0, 3}};
  }
  extent.high.y += headroom;
  vl_vec3 half = vl_add(vl_scale(vl_sub(extent.high, extent.low), 0.5), room);
  /* The scene's long side lies across the picture. */
  vl_orbit_place place = {.center = vl_mix(extent.low, extent.high, 0.5),
                          .yaw = half.z > 1.25 * half.x ? -58 : -24,
                          .pitch = -15};
  place.distance = distance_to_see(half, rotation_of(&place), vl_canvas_of(world));
  return (vl_orbit){place, place, is_empty ? 0 : vl_length(half), .is_placed = true};
}

static void pan(vl_orbit_place *place, const float delta[2], vl_canvas canvas) {
  double metres_a_pixel = 2 * place->distance * vl_tan(vl_radians(fov / 2)) / canvas.height;
  vl_vec3 aside = vl_rotate(rotation_of(place), vl_v3(-delta[0], delta[1], 0));
  place->center = vl_add_scaled(place->center, aside, metres_a_pixel);
}

static bool steer(vl_orbit_place *place, const vl_input *input, vl_canvas canvas) {
  bool turns = vl_keys_have(&input->down, VL_MOUSE_LEFT) || vl_keys_have(&input->down, MOUSE_RIGHT);
  bool pans = vl_keys_have(&input->down, MOUSE_MIDDLE);
  if (turns) {
    place->yaw += degrees_a_pixel * input->mouse_delta[0];
    place->pitch = vl_clamp(place->pitch - degrees_a_pixel * input->mouse_delta[1], -89, 89);
  } else if (pans) {
    pan(place, input->mouse_delta, canvas);
  }
  if (input->wheel != 0) {
    place->distance = vl_clamp(place->distance * vl_exp(-zoom_a_notch * input->wheel), 0.2, 1e7);
  }
  return turns || pans || input->wheel != 0;
}

void vl_orbit_tick(const vl_world *world, vl_orbit *orbit) {
  const vl_input *input = vl_world_input(world);
  bool awaits_scene = orbit->radius == 0 && !orbit->was_steered;
  if (awaits_scene || vl_keys_have(&input->pressed, KEY_HOME)) {
    *orbit = framing(world);
  }
  orbit->before = orbit->place;
  if (steer(&orbit->place, input, vl_canvas_of(world))) {
    orbit->was_steered = true;
  }
}

vl_viewpoint vl_orbit_viewpoint(const vl_world *world, const vl_orbit *orbit, double fraction) {
  vl_orbit shown = orbit != NULL && orbit->is_placed ? *orbit : framing(world);
  vl_orbit_place place = {
      vl_mix(shown.before.center, shown.place.center, fraction),
      vl_lerp(shown.before.yaw, shown.place.yaw, fraction),
      vl_lerp(shown.before.pitch, shown.place.pitch, fraction),
      vl_lerp(shown.before.distance, shown.place.distance, fraction),
  };
  vl_pose about = {place.center, rotation_of(&place)};
  return (vl_viewpoint){
      .pose = {vl_pose_apply(about, vl_v3(0, 0, place.distance)), about.rotation},
      .lens = {fov, place.distance / 100, 1000 + 8 * (place.distance + shown.radius), VL_NONE},
      .canvas = vl_canvas_of(world),
  };
}
