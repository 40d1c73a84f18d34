/* One frame, as plain lists of things to draw. Types and systems add to it from their `draw` hooks,
 * and any renderer can show it; neither knows the other. Lengths are in metres, and places are in
 * the world. Pointers in it are valid until the world next changes. */
#ifndef VOLLEY_SCENE_H
#define VOLLEY_SCENE_H

#include "volley/type.h"

/* Each fills a box of `size` about its centre. */
typedef enum vl_figure {
  VL_FIGURE_BOX,
  VL_FIGURE_SPHERE,
  VL_FIGURE_CAPSULE,  /* along Y, with round ends of diameter size.x */
  VL_FIGURE_CYLINDER, /* along Z */
  VL_FIGURE_CONE,     /* pointing forward, along -Z */
  VL_FIGURE_MISSILE,  /* likewise */
  VL_FIGURE_PLANE,    /* endless, facing +Y, with a grid */
  VL_FIGURE_MODEL,    /* `model`, scaled by `size` */
  VL_FIGURE_COUNT,
} vl_figure;

/* Lit, and casts a shadow. */
typedef struct vl_solid {
  vl_figure figure;
  const vl_model *model;
  vec3s position;
  float rotation[4]; /* a quaternion: x, y, z, w */
  vec3s size;
  vl_color color;
  float glow; /* from 0 to 1: how much it shines by itself */
} vl_solid;

/* An additive ribbon along a cubic Bezier, from its tail to its head. */
typedef struct vl_trail {
  vec3s points[4];
  float tail; /* the stretch of the curve that is drawn, from 0 to 1 */
  float head;
  float tail_strength; /* from 0 to 1: scales width and brightness */
  float head_strength;
  float width;
  vl_color color;
} vl_trail;

/* A soft additive disc that faces the camera, such as an engine's flame. */
typedef struct vl_glow {
  vec3s position;
  float radius;
  vl_color color;
} vl_glow;

/* The burst of an impact. */
typedef struct vl_flash {
  vec3s position;
  float radius;
  float age; /* from 0 to 1 */
  vl_color color;
} vl_flash;

/* An upright image that faces the camera, or lies in its own XY plane. */
typedef struct vl_sprite {
  const vl_image *image;
  vec3s position;
  float rotation[4];
  float width;
  float height;
  float region[4]; /* left, top, right and bottom, from 0 to 1 */
  vl_color color;
  bool faces_camera;
} vl_sprite;

typedef struct vl_line {
  vec3s from;
  vec3s to;
  vl_color color;
} vl_line;

typedef enum vl_scene_list {
  VL_SCENE_SOLIDS,
  VL_SCENE_TRAILS,
  VL_SCENE_GLOWS,
  VL_SCENE_FLASHES,
  VL_SCENE_SPRITES,
  VL_SCENE_LINES,
  VL_SCENE_LISTS,
} vl_scene_list;

/* A scene has an allocator of its own, so that drawing leaves the world's memory untouched. */
struct vl_scene {
  vl_allocator allocator;
  double fraction; /* of the last tick, for vl_world_pose_at */
  double time;     /* the same moment in seconds */
  vl_array lists[VL_SCENE_LISTS];
};

/* The caller owns it until vl_scene_free. */
vl_scene vl_scene_empty(vl_allocator allocator);
void vl_scene_free(vl_scene *scene);

/* Empties the scene, and fills it with the world at a fraction, from 0 to 1, of its last tick. */
void vl_scene_gather(vl_scene *scene, const vl_world *world, double fraction);

/* Each copies its item. One that finds no memory is left out of the frame. */
void vl_scene_add_solid(vl_scene *scene, const vl_solid *solid);
void vl_scene_add_trail(vl_scene *scene, const vl_trail *trail);
void vl_scene_add_glow(vl_scene *scene, const vl_glow *glow);
void vl_scene_add_flash(vl_scene *scene, const vl_flash *flash);
void vl_scene_add_sprite(vl_scene *scene, const vl_sprite *sprite);
void vl_scene_add_line(vl_scene *scene, const vl_line *line);

/* A solid with no model and no glow. */
vl_solid vl_solid_at(vl_figure figure, vl_pose pose, vl_vec3 size, vl_color color);

#endif
