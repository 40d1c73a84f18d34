/* Cameras. The last one made is shown, unless another was activated. A world with none is seen from
 * a camera that frames the scene, and that the mouse in the input record orbits, pans and zooms.
 * Lengths are in metres, angles in degrees, and pixels are the canvas's, from its top left. */
#ifndef VOLLEY_CAMERA_H
#define VOLLEY_CAMERA_H

#include "volley/window.h"

typedef struct vl_lens {
  double fov; /* vertical */
  double near;
  double far;
  double orthographic; /* the height of the view, or VL_NONE for perspective */
} vl_lens;

typedef struct vl_camera_def {
  vl_object_def object;
  vl_lens lens;
} vl_camera_def;

/* All that decides where a point appears. */
typedef struct vl_viewpoint {
  vl_pose pose;
  vl_lens lens;
  vl_canvas canvas;
} vl_viewpoint;

typedef struct vl_pixel {
  double x;
  double y;
} vl_pixel;

typedef struct vl_sight_line {
  vl_vec3 origin;
  vl_vec3 direction; /* of unit length */
} vl_sight_line;

/* Smooth, seeded noise that moves and turns the view, and dies away. */
typedef struct vl_shake {
  double amplitude;
  double angle;     /* VL_NONE follows the amplitude */
  double frequency; /* Hz */
  double decay;     /* its half-life in seconds; may be infinite */
  vl_vec3 source;   /* in the world; VL_NONE in x for full strength anywhere */
  double falloff;   /* the distance from the source at which nothing is felt */
} vl_shake;

/* With more at once, a camera drops the weakest. */
#define VL_MAX_SHAKES 32

extern const vl_option vl_shake_option;
extern const vl_type vl_camera_type;
/* Registered with the type. Without it the default camera does not answer the mouse. */
extern const vl_system vl_camera_system;

vl_camera_def vl_camera_default_def(void);
vl_id vl_camera_create(vl_world *world, const vl_camera_def *def);
/* Shows it while it lives, or until another is activated. False if it is no live camera. */
bool vl_camera_activate(vl_world *world, vl_id camera);
/* If this is the camera that was activated, the last one made is shown again. */
void vl_camera_deactivate(vl_world *world, vl_id camera);
/* The one that is shown; the zero id for the default camera. */
vl_id vl_active_camera(const vl_world *world);

vl_shake vl_shake_default(void);
/* Adds a shake from the clock's `now`. False if it is no live camera or an option is out of range.
 */
bool vl_camera_shake(vl_world *world, vl_id camera, const vl_shake *shake);
bool vl_camera_stop_shaking(vl_world *world, vl_id camera);

/* At a fraction, from 0 to 1, of the last tick: the camera's pose, kept clear of walls by a spring
 * arm above it, and shaken as far as walls allow. Any id but a live camera's gives the default. */
vl_viewpoint vl_camera_viewpoint(const vl_world *world, vl_id camera, double fraction);

static inline bool vl_lens_is_flat(const vl_lens *lens) {
  return lens->orthographic > 0;
}

/* Half the view's height: at a depth of 1 m in perspective, and everywhere otherwise. */
double vl_lens_half_height(const vl_lens *lens);
/* How far the near plane's corners lie from the camera. */
double vl_viewpoint_reach(const vl_viewpoint *viewpoint);
/* False if the point is behind the camera, or beside it. The pixel may lie off the canvas. */
bool vl_viewpoint_project(const vl_viewpoint *viewpoint, vl_vec3 point, vl_pixel *pixel);
/* The line of all the points that appear at a pixel. */
vl_sight_line vl_viewpoint_ray(const vl_viewpoint *viewpoint, vl_pixel pixel);

/* The same view in a window of another shape. The canvas is centred in it, as large as fits, and
 * the window shows more about it. The near plane comes in so that its reach is no greater. */
vl_viewpoint vl_viewpoint_widened(const vl_viewpoint *viewpoint, vl_canvas window);

#endif
