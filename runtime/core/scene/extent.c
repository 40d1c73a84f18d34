#include "volley/scene.h"

vl_extent vl_extent_empty(void) {
  return (vl_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void vl_extent_add(vl_extent *extent, vl_vec3 center, vl_vec3 half) {
  vl_vec3 low = vl_sub(center, half);
  vl_vec3 high = vl_add(center, half);
  extent->low = vl_v3(vl_min(low.x, extent->low.x), vl_min(low.y, extent->low.y),
                      vl_min(low.z, extent->low.z));
  extent->high = vl_v3(vl_max(high.x, extent->high.x), vl_max(high.y, extent->high.y),
                       vl_max(high.z, extent->high.z));
}

vl_extent vl_model_extent(const vl_model *model) {
  vl_extent extent = vl_extent_empty();
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    vl_extent_add(&extent, vl_from_floats(model->positions[i]), vl_v3(0, 0, 0));
  }
  return extent;
}

static vl_vec3 absolute(vl_vec3 v) {
  return vl_v3(fabs(v.x), fabs(v.y), fabs(v.z));
}

void vl_extent_add_solid(vl_extent *extent, const vl_solid *solid, const vl_extent *own) {
  const float *q = solid->rotation;
  vl_pose pose = {vl_from_floats(solid->position), {q[0], q[1], q[2], q[3]}};
  vl_vec3 size = vl_from_floats(solid->size);
  vl_vec3 center = vl_mul(vl_mix(own->low, own->high, 0.5), size);
  vl_vec3 half = vl_mul(vl_scale(vl_sub(own->high, own->low), 0.5), size);
  vl_vec3 reach = absolute(vl_rotate(pose.rotation, vl_v3(half.x, 0, 0)));
  reach = vl_add(reach, absolute(vl_rotate(pose.rotation, vl_v3(0, half.y, 0))));
  reach = vl_add(reach, absolute(vl_rotate(pose.rotation, vl_v3(0, 0, half.z))));
  vl_extent_add(extent, vl_pose_apply(pose, center), reach);
}
