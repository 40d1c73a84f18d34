/* Changing the options of a live object, all or nothing. */
#include <string.h>

#include "world/internal.h"

/* An edit is made in two steps. The type's own options go into the record, where `configure` may
 * still refuse them; the common ones, which cannot fail once checked, follow. */
typedef struct edit {
  vl_object *object;
  vl_field field;
  vl_any_def before;
  vl_any_def after;
} edit;

static bool same_pose(const vl_object_def *a, const vl_object_def *b) {
  return vl_same(a->position, b->position) &&
         memcmp(&a->rotation, &b->rotation, sizeof a->rotation) == 0;
}

static void apply_common(vl_world *world, vl_object *object, const vl_object_def *wanted) {
  vl_object_def *def = vl_object_def_of(object);
  if (def->name != wanted->name) {
    vl_names_remove(world, object);
    def->name = wanted->name;
    vl_names_add(world, object);
  }
  bool changes_parent = !vl_id_equal(def->parent, wanted->parent);
  def->parent = wanted->parent;
  def->owner = wanted->owner;
  vl_family_join(world, object);
  if (!same_pose(def, wanted)) {
    vl_object_move(world, object, (vl_pose){wanted->position, wanted->rotation});
  }
  if (changes_parent) {
    vl_object_settle(world, object);
  }
}

static void copy_own_options(vl_object *object, const vl_any_def *def) {
  size_t common = sizeof(vl_object_def);
  memcpy(object->record + common, def->bytes + common, object->entry->type->def_size - common);
}

static bool apply(vl_world *world, const edit *change) {
  vl_object *object = change->object;
  const vl_type *type = object->entry->type;
  const vl_option *option = change->field.option;
  bool touches_common = change->field.offset < sizeof(vl_object_def);
  bool is_whole = touches_common && option->kind == VL_GROUP;
  if (touches_common &&
      !(vl_family_check(world, object, &change->after.object) && vl_names_reserve(world))) {
    return false;
  }
  if (is_whole || !touches_common) {
    copy_own_options(object, &change->after);
    if (type->configure != NULL &&
        !type->configure(world, object->record, is_whole ? NULL : option)) {
      copy_own_options(object, &change->before);
      return false;
    }
  }
  if (touches_common) {
    vl_object_def wanted = change->after.object;
    if (same_pose(&wanted, &change->before.object)) {
      /* `configure` may have placed the object itself. */
      wanted.position = vl_object_def_of(object)->position;
      wanted.rotation = vl_object_def_of(object)->rotation;
    }
    apply_common(world, object, &wanted);
  }
  return true;
}

bool vl_set_field(vl_world *world, vl_id id, vl_field field, const void *value) {
  edit change;
  change.object = vl_live_object(world, id);
  change.field = field;
  if (change.object == NULL) {
    return vl_fail(world, "the object is dead");
  }
  if (field.option == NULL || (field.option->flags & VL_READ_ONLY) != 0) {
    return vl_fail(world, "only an option can be set");
  }
  if (!vl_value_check(world, field.option, value)) {
    return false;
  }
  size_t def_size = change.object->entry->type->def_size;
  memcpy(&change.before, change.object->record, def_size);
  memcpy(&change.after, change.object->record, def_size);
  memcpy(change.after.bytes + field.offset, value, vl_value_size(field.option));
  if (!vl_value_own(world, field.option, change.after.bytes + field.offset)) {
    return false;
  }
  bool applied = apply(world, &change);
  const vl_any_def *unused = applied ? &change.before : &change.after;
  vl_value_free(world, field.option, unused->bytes + field.offset);
  return applied;
}

bool vl_set_def(vl_world *world, vl_id id, const void *def) {
  const vl_type *type = vl_type_of(world, id);
  if (type == NULL) {
    return vl_fail(world, "the object is dead");
  }
  vl_option whole = vl_type_option(type);
  return vl_set_field(world, id, (vl_field){&whole, 0}, def);
}
