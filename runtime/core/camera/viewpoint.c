#include "volley/camera.h"

double vl_lens_half_height(const vl_lens *lens) {
  return vl_lens_is_flat(lens) ? lens->orthographic / 2 : vl_tan(vl_radians(lens->fov / 2));
}

double vl_viewpoint_reach(const vl_viewpoint *viewpoint) {
  const vl_lens *lens = &viewpoint->lens;
  double up = vl_lens_half_height(lens) * (vl_lens_is_flat(lens) ? 1 : lens->near);
  double right = up * viewpoint->canvas.width / viewpoint->canvas.height;
  return vl_length(vl_v3(right, up, lens->near));
}

bool vl_viewpoint_project(const vl_viewpoint *viewpoint, vl_vec3 point, vl_pixel *pixel) {
  vl_vec3 local = vl_pose_unapply(viewpoint->pose, point);
  double depth = -local.z;
  /* Rounding must not put a point that lies beside the camera in front of it. */
  if (!(depth > 1e-12 * (fabs(local.x) + fabs(local.y)))) {
    return false;
  }
  const vl_lens *lens = &viewpoint->lens;
  double half_height = vl_lens_half_height(lens) * (vl_lens_is_flat(lens) ? 1 : depth);
  double pixels_a_metre = viewpoint->canvas.height / 2 / half_height;
  *pixel = (vl_pixel){viewpoint->canvas.width / 2 + local.x * pixels_a_metre,
                      viewpoint->canvas.height / 2 - local.y * pixels_a_metre};
  return true;
}

vl_sight_line vl_viewpoint_ray(const vl_viewpoint *viewpoint, vl_pixel pixel) {
  double scale = vl_lens_half_height(&viewpoint->lens) / (viewpoint->canvas.height / 2);
  vl_vec3 aside = vl_v3((pixel.x - viewpoint->canvas.width / 2) * scale,
                        (viewpoint->canvas.height / 2 - pixel.y) * scale, 0);
  vl_vec3 ahead = vl_v3(0, 0, -1);
  vl_pose pose = viewpoint->pose;
  if (vl_lens_is_flat(&viewpoint->lens)) {
    return (vl_sight_line){vl_pose_apply(pose, aside), vl_rotate(pose.rotation, ahead)};
  }
  return (vl_sight_line){pose.position,
                         vl_rotate(pose.rotation, vl_normalize(vl_add(aside, ahead)))};
}

vl_viewpoint vl_viewpoint_widened(const vl_viewpoint *viewpoint, vl_canvas window) {
  vl_canvas canvas = viewpoint->canvas;
  double taller = vl_max(1, (canvas.width / canvas.height) / (window.width / window.height));
  double half_height = vl_lens_half_height(&viewpoint->lens) * taller;
  vl_viewpoint widened = *viewpoint;
  widened.canvas = window;
  if (vl_lens_is_flat(&viewpoint->lens)) {
    widened.lens.orthographic = 2 * half_height;
  } else {
    widened.lens.fov = 2 * vl_degrees(vl_atan2(half_height, 1));
    widened.lens.near *= vl_viewpoint_reach(viewpoint) / vl_viewpoint_reach(&widened);
  }
  return widened;
}
