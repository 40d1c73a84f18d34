#include "world/internal.h"

void vl_chain_insert_after(vl_chain *chain, vl_chain_kind kind, vl_object *before,
                           vl_object *object) {
  vl_object **to_object = before != NULL ? &before->links[kind].next : &chain->first;
  vl_object *after = *to_object;
  vl_object **back_to_object = after != NULL ? &after->links[kind].previous : &chain->last;
  object->links[kind] = (vl_link){before, after};
  *to_object = object;
  *back_to_object = object;
}

void vl_chain_append(vl_chain *chain, vl_chain_kind kind, vl_object *object) {
  vl_chain_insert_after(chain, kind, chain->last, object);
}

void vl_chain_remove(vl_chain *chain, vl_chain_kind kind, vl_object *object) {
  vl_link link = object->links[kind];
  vl_object **to_object = link.previous != NULL ? &link.previous->links[kind].next : &chain->first;
  vl_object **back_to_object = link.next != NULL ? &link.next->links[kind].previous : &chain->last;
  *to_object = link.next;
  *back_to_object = link.previous;
}
