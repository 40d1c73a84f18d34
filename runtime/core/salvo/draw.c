/* Missiles, their trails and their flashes, at the moment that a frame shows. */
#include "salvo/missiles.h"

/* The shortest turn from -Z. It rolls, which a round missile does not show, and costs less. */
static vl_quat turned_to(vl_vec3 forward) {
  double w = 1 - forward.z;
  double scale = 1 / sqrt(forward.x * forward.x + forward.y * forward.y + w * w);
  return w > 1e-12 ? (vl_quat){forward.y * scale, -forward.x * scale, 0, w * scale}
                   : (vl_quat){0, 1, 0, 0};
}

static void draw_body(const vl_salvo *salvo, const vl_bezier *curve, double t, vl_scene *scene) {
  const vl_looks *looks = &salvo->def.looks;
  vl_vec3 forward = vl_bezier_tangent(curve, t);
  vl_pose pose = {vl_bezier_point(curve, t),
                  salvo->model != NULL ? vl_quat_from_axes(vl_axes_facing(forward, vl_v3(0, 1, 0)))
                                       : turned_to(forward)};
  vl_vec3 size =
      vl_scale(salvo->model != NULL ? vl_v3(1, 1, 1) : vl_v3(0.24, 0.24, 0.62), looks->size);
  vl_solid solid = vl_solid_at(VL_FIGURE_MISSILE, pose, size, (vl_color){235, 235, 240, 255});
  solid.glow = 0.25F;
  if (salvo->model != NULL) {
    solid.figure = VL_FIGURE_MODEL;
    solid.model = &salvo->model->model;
  }
  vl_scene_add_solid(scene, &solid);
  if (looks->trail.enabled) {
    vl_vec3 nozzle = vl_add_scaled(pose.position, forward, -0.3 * looks->size);
    vl_scene_add_glow(scene,
                      &(vl_glow){vl_to_floats(nozzle), (float)(0.45 * looks->size), looks->color});
  }
}

static void draw_trail(const vl_looks *looks, vl_missile missile, const vl_bezier *curve,
                       vl_scene *scene) {
  const vl_missile_block *block = missile.flight->block;
  vl_trail_span span;
  if (!vl_looks_trail(looks, block->launch[missile.lane], block->end[missile.lane], scene->time,
                      &span)) {
    return;
  }
  vl_trail trail = {
      .tail = (float)vl_missile_parameter(missile, span.tail_time),
      .head = (float)vl_missile_parameter(missile, span.head_time),
      .tail_strength = span.tail_strength,
      .head_strength = span.head_strength,
      .width = (float)looks->trail.width,
      .color = looks->color,
  };
  for (int i = 0; i < 4; i++) {
    trail.points[i] = vl_to_floats(curve->points[i]);
  }
  vl_scene_add_trail(scene, &trail);
}

/* On a target it is on the surface, and moves with it. */
static vl_vec3 impact_point(const vl_world *world, vl_missile missile,
                            double fraction) {
  if ((missile.flight->stopped & vl_lane_bit(missile.lane)) != 0) {
    vl_bezier curve = vl_missile_curve(missile);
    return vl_bezier_point(&curve,
                           vl_missile_parameter(missile, missile.flight->block->end[missile.lane]));
  }
  vl_bezier curve = vl_missile_curve_at(world, missile, fraction);
  return vl_missile_arrival(world, missile, &curve, fraction).point;
}

static void draw_missile(const vl_world *world, vl_missile missile, vl_scene *scene) {
 const vl_salvo *salvo = missile.salvo;
  const vl_flight *flight = missile.flight;
  uint16_t bit = vl_lane_bit(missile.lane);
  double end = flight->block->end[missile.lane];
  bool is_flying = scene->time <= end;
  vl_bezier curve = is_flying ? vl_missile_curve_at(world, missile, scene->fraction)
                              : vl_missile_curve(missile);
  draw_trail(&salvo->def.looks, missile, &curve, scene);
  if (is_flying) {
    draw_body(salvo, &curve, vl_missile_parameter(missile, scene->time), scene);
  } else if ((flight->removed & bit) == 0 && scene->time < end + VL_FLASH_TIME) {
    vl_looks_flash(&salvo->def.looks, scene, impact_point(world, missile, scene->fraction),
                   end);
  }
}

void vl_salvo_draw(const vl_world *world, const void *record, vl_scene *scene) {
  const vl_salvo *salvo = record;
  for (uint32_t i = 0; i < salvo->flights.count; i++) {
    vl_flight *flight = vl_flight_at(salvo, i);
    for (unsigned lanes = flight->used; lanes != 0;) {
      vl_missile missile = {salvo, flight, vl_take_lane(&lanes)};
      if (scene->time >= flight->block->launch[missile.lane]) {
        draw_missile(world, missile, scene);
      }
    }
  }
}
