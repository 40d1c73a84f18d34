/* A tree whose items come, go and move. An edit takes logarithmic time and wears the tree a
 * little; its owner rebuilds it when it is worn. Only reserving can fail. */
#ifndef VOLLEY_CORE_INDEX_H
#define VOLLEY_CORE_INDEX_H

#include "collision/tree.h"

/* All zeros is empty. A slot is a node's index * VL_TREE_WIDTH + a lane. */
typedef struct vl_index {
  vl_tree tree;
  vl_array node_slots; /* of uint32_t: where each node hangs */
  vl_array item_slots; /* of uint32_t: where each item is, or VL_TREE_NOTHING */
  vl_array entries;    /* of vl_tree_entry: the input of a rebuild */
  uint32_t count;
  uint32_t wear;
} vl_index;

/* Makes room for `count` items in all, with numbers up to `last_item`. */
bool vl_index_reserve(vl_world *world, vl_index *index, uint32_t count, uint32_t last_item);
void vl_index_free(vl_world *world, vl_index *index);

/* Adds or moves an item. If the tree is too worn for that, it returns false and must be rebuilt. */
bool vl_index_put(vl_index *index, uint32_t item, const vl_bounds *bounds);
/* An item that is not there is ignored. */
void vl_index_remove(vl_index *index, uint32_t item);

/* Replaces the tree with one over `entries`, which must name every item that it held. */
void vl_index_rebuild(vl_world *world, vl_index *index);

#endif
