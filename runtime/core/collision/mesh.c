#include "collision/mesh.h"

#include "collision/bounds.h"

/* The entries that make one leaf. */
typedef struct group {
  const vl_tree_entry *entries;
  uint32_t count;
} group;

typedef struct scratch {
  vl_tree_entry *entries;
  group *groups;
  uint32_t group_count;
} scratch;

static uint32_t note_group(void *user, const vl_tree_entry *entries, uint32_t count) {
  scratch *work = user;
  work->groups[work->group_count] = (group){entries, count};
  return work->group_count++;
}

static vec3s corner_of(const vl_model *model, uint32_t triangle, uint32_t corner) {
  return model->positions[model->indices[3 * (size_t)triangle + corner]];
}

static uint32_t list_triangles(vl_mesh *mesh, const vl_model *model, vl_tree_entry *entries) {
  uint32_t count = 0;
  vl_bounds all = vl_bounds_empty();
  for (uint32_t triangle = 0; triangle < model->triangle_count; triangle++) {
    vl_bounds bounds = vl_bounds_empty();
    vl_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
      vec3s corner = corner_of(model, triangle, i);
      vl_bounds point = {{corner.raw[0], corner.raw[1], corner.raw[2]},
                         {corner.raw[0], corner.raw[1], corner.raw[2]}};
      bounds = vl_bounds_join(bounds, point);
      corners[i] = vl_from_floats(corner);
    }
    if (vl_largest(vl_cross(vl_sub(corners[1], corners[0]), vl_sub(corners[2], corners[0]))) > 0) {
      entries[count++] = vl_tree_entry_of(&bounds, triangle);
      all = vl_bounds_join(all, bounds);
    }
  }
  mesh->bounds = count > 0 ? all : (vl_bounds){0};
  vl_vec3 reach = vl_add(vl_abs(vl_bounds_centre(&mesh->bounds)), vl_bounds_half(&mesh->bounds));
  mesh->tree.magnitude = (float)vl_largest(reach);
  return count;
}

static void fill_leaf(vl_tree_leaf *leaf, const vl_model *model, group members) {
  /* All ones is a NaN. */
  memset(leaf, 0xff, sizeof *leaf);
  for (uint32_t lane = 0; lane < members.count; lane++) {
    uint32_t triangle = vl_tree_entry_item(&members.entries[lane]);
    for (uint32_t i = 0; i < 3; i++) {
      vec3s corner = corner_of(model, triangle, i);
      for (int axis = 0; axis < 3; axis++) {
        leaf->corners[i][axis][lane] = corner.raw[axis];
      }
    }
  }
}

static bool build_with(vl_world *world, vl_mesh *mesh, const vl_model *model, scratch *work) {
  uint32_t count = list_triangles(mesh, model, work->entries);
  if (count == 0) {
    return true;
  }
  if (!vl_tree_build(world, &mesh->tree, work->entries, count, VL_LEAF_WIDTH, note_group, work)) {
    return false;
  }
  mesh->tree.leaves = vl_allocate(world, work->group_count * sizeof(vl_tree_leaf));
  if (mesh->tree.leaves == NULL) {
    return false;
  }
  mesh->leaf_count = work->group_count;
  for (uint32_t i = 0; i < mesh->leaf_count; i++) {
    fill_leaf(&mesh->tree.leaves[i], model, work->groups[i]);
  }
  return true;
}

static bool build(vl_world *world, vl_mesh *mesh, const vl_model *model) {
  size_t capacity = (size_t)model->triangle_count + 1;
  size_t size = capacity * (sizeof(vl_tree_entry) + sizeof(group));
  vl_tree_entry *block = vl_allocate(world, size);
  if (block == NULL) {
    return false;
  }
  scratch work = {block, (group *)(block + capacity), 0};
  bool built = build_with(world, mesh, model, &work);
  vl_free(world, block, size);
  return built;
}

static void free_mesh(vl_world *world, vl_mesh *mesh) {
  vl_array_free(world, &mesh->tree.nodes, sizeof(vl_tree_node));
  vl_free(world, mesh->tree.leaves, mesh->leaf_count * sizeof(vl_tree_leaf));
  vl_free(world, mesh, sizeof *mesh);
}

/* The link that holds this mesh, or else the end of its bucket. */
static vl_mesh **link_to(vl_mesh_cache *cache, uint64_t fingerprint) {
  vl_mesh **link = &cache->buckets[fingerprint % VL_MESH_BUCKETS];
  while (*link != NULL && (*link)->fingerprint != fingerprint) {
    link = &(*link)->next;
  }
  return link;
}

vl_mesh *vl_mesh_acquire(vl_world *world, vl_mesh_cache *cache, const vl_model *model) {
  vl_mesh **link = link_to(cache, model->fingerprint);
  if (*link == NULL) {
    vl_mesh *mesh = vl_allocate_zeroed(world, sizeof *mesh);
    if (mesh == NULL) {
      return NULL;
    }
    if (!build(world, mesh, model)) {
      free_mesh(world, mesh);
      return NULL;
    }
    mesh->fingerprint = model->fingerprint;
    *link = mesh;
  }
  (*link)->users++;
  return *link;
}

void vl_mesh_release(vl_world *world, vl_mesh_cache *cache, vl_mesh *mesh) {
  if (mesh != NULL && --mesh->users == 0) {
    *link_to(cache, mesh->fingerprint) = mesh->next;
    free_mesh(world, mesh);
  }
}
