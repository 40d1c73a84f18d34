/* Things to draw that are made of several items. */
#include "volley/scene.h"

enum {
  CIRCLE_SIDES = 32,
  ARROW_BARBS = 4
};

static void add_line(vl_scene *scene, vl_vec3 from, vl_vec3 to, vl_color color) {
  vl_scene_add_line(scene, &(vl_line){vl_to_floats(from), vl_to_floats(to), color});
}

static vl_vec3 on_circle(vl_vec3 center, vl_vec3 across, vl_vec3 along, double turns) {
  double sine = 0;
  double cosine = 0;
  vl_sin_cos_degrees(360 * turns, &sine, &cosine);
  return vl_add_scaled(vl_add_scaled(center, across, cosine), along, sine);
}

void vl_scene_add_wire_sphere(vl_scene *scene, vl_vec3 center, double radius, vl_color color) {
  const vl_vec3 axes[3] = {{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}};
  for (int axis = 0; axis < 3; axis++) {
    vl_vec3 from = vl_add(center, axes[axis]);
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
      vl_vec3 to = on_circle(center, axes[axis], axes[(axis + 1) % 3], (double)side / CIRCLE_SIDES);
      add_line(scene, from, to, color);
      from = to;
    }
  }
}

void vl_scene_add_arrow(vl_scene *scene, vl_vec3 from, vl_vec3 to, vl_color color) {
  vl_axes axes = vl_axes_facing(vl_sub(to, from), vl_v3(0, 1, 0));
  double head = vl_min(0.25 * vl_distance(from, to), 0.5);
  vl_vec3 neck = vl_add_scaled(to, axes.forward, -head);
  vl_vec3 right = vl_scale(axes.right, 0.35 * head);
  vl_vec3 up = vl_scale(axes.up, 0.35 * head);
  add_line(scene, from, to, color);
  for (int barb = 0; barb < ARROW_BARBS; barb++) {
    add_line(scene, to, on_circle(neck, right, up, (double)barb / ARROW_BARBS), color);
  }
}

void vl_scene_add_bar(vl_scene *scene, const vl_mark *rect, double share) {
  float rim = (float)vl_min(vl_min(rect->width, rect->height) / 5, 3);
  vl_mark plate = *rect;
  plate.kind = VL_MARK_RECT;
  plate.size = 0;
  plate.corner = 2.5F * rim;
  plate.color = vl_color_faded((vl_color){8, 10, 18, 200}, rect->color.a / 255.0);
  vl_scene_add_mark(scene, &plate);
  if (share > 0) {
    vl_mark fill = plate;
    fill.x += rim;
    fill.y += rim;
    fill.width = (plate.width - 2 * rim) * (float)vl_min(share, 1);
    fill.height -= 2 * rim;
    fill.corner -= rim;
    fill.color = rect->color;
    vl_scene_add_mark(scene, &fill);
  }
}
