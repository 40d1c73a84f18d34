/* The trees of models, one for all the bodies that have the same triangles. */
#ifndef VOLLEY_CORE_MESH_H
#define VOLLEY_CORE_MESH_H

#include "collision/convex.h"
#include "collision/tree.h"
#include "volley/asset.h"

/* It holds its own copy of the triangles, less those that have no area. */
typedef struct vl_mesh {
  vl_tree tree;
  uint32_t leaf_count;
  vl_bounds bounds;
  uint64_t fingerprint;
  uint32_t users;
  struct vl_mesh *next; /* in its bucket */
} vl_mesh;

#define VL_MESH_BUCKETS 1024

typedef struct vl_mesh_cache {
  vl_mesh *buckets[VL_MESH_BUCKETS];
} vl_mesh_cache;

/* The caller is one of its users until vl_mesh_release. NULL on failure. */
vl_mesh *vl_mesh_acquire(vl_world *world, vl_mesh_cache *cache, const vl_model *model);
/* NULL is ignored. */
void vl_mesh_release(vl_world *world, vl_mesh_cache *cache, vl_mesh *mesh);

/* `part` is what a walk of its tree visits. */
static inline void vl_mesh_corners(const vl_mesh *mesh, uint32_t part, vl_vec3 scale,
                                   vl_vec3 corners[3]) {
  const vl_tree_leaf *leaf = &mesh->tree.leaves[part / VL_LEAF_WIDTH];
  uint32_t lane = part % VL_LEAF_WIDTH;
  for (int i = 0; i < 3; i++) {
    corners[i] = vl_mul(scale, vl_v3(leaf->corners[i][0][lane], leaf->corners[i][1][lane],
                                     leaf->corners[i][2][lane]));
  }
}

#endif
