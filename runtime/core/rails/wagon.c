/* Wagons run along the trail that their cart has left, so no lever can part them from it. */
#include <string.h>

#include "rails/picture.h"
#include "world/steer.h"

enum {
  most_legs = 4096,
  most_wagons = 1000
};

static vl_wagon **wagons_of(const vl_cart *cart) {
  return cart->wagons.items;
}

void vl_trail_add(vl_world *world, vl_cart *cart, double distance) {
  vl_leg leg = {cart->way, cart->entered, distance};
  cart->entered = 0;
  if (cart->wagons.count == 0 || leg.to <= leg.from) {
    return;
  }
  if (vl_array_push(world, &cart->trail, sizeof leg) == NULL) {
    cart->trail.count = 0;
    return;
  }
  vl_leg *legs = cart->trail.items;
  memmove(legs + 1, legs, (cart->trail.count - 1) * sizeof leg);
  legs[0] = leg;
  uint32_t needed = 0;
  for (double covered = 0;
       covered < cart->train_length && needed < cart->trail.count && needed < most_legs; needed++) {
    covered += legs[needed].to - legs[needed].from;
  }
  cart->trail.count = needed;
}

void vl_wagons_show(vl_world *world, const vl_cart *cart, double distance) {
  const vl_leg *older = cart->trail.items;
  uint32_t taken = 0;
  vl_leg leg = {cart->way, cart->entered, distance};
  for (uint32_t i = 0; i < cart->wagons.count; i++) {
    vl_wagon *wagon = wagons_of(cart)[i];
    leg.to -= wagon->def.spacing;
    while (leg.to < leg.from && taken < cart->trail.count) {
      double lacking = leg.from - leg.to;
      leg = older[taken++];
      leg.to -= lacking;
    }
    vl_steer(world, wagon,
             vl_track_place(cart->track,
                            vl_way_pose(cart->track->graph, leg.way, vl_max(leg.to, leg.from))));
  }
}

/* Supposes that the cart came by the way that the levers are set. */
static void extend_trail(vl_world *world, vl_cart *cart, double distance) {
  const vl_graph *graph = cart->track->graph;
  vl_leg *legs = cart->trail.items;
  double covered = distance - cart->entered;
  for (uint32_t i = 0; i < cart->trail.count; i++) {
    covered += legs[i].to - legs[i].from;
  }
  if (covered >= cart->train_length) {
    return;
  }
  uint32_t way = cart->trail.count > 0 ? legs[cart->trail.count - 1].way : cart->way;
  double *oldest = cart->trail.count > 0 ? &legs[cart->trail.count - 1].from : &cart->entered;
  covered += *oldest;
  *oldest = 0;
  while (covered < cart->train_length && cart->trail.count < most_legs) {
    vl_port port = vl_way_start(graph, way);
    uint32_t back =
        vl_exit_from(graph, port.stop, vl_opposite(port.side), cart->track->levers.bits);
    vl_leg *leg = back != VL_NOWHERE ? vl_array_push(world, &cart->trail, sizeof *leg) : NULL;
    if (leg == NULL) {
      return;
    }
    way = vl_way_back(back);
    *leg = (vl_leg){way, 0, vl_rail_of(graph, way)->length};
    covered += leg->to;
  }
}

void vl_train_lay_out(vl_world *world, vl_cart *cart) {
  double distance = vl_cart_distance(world, cart);
  cart->train_length = 0;
  for (uint32_t i = 0; i < cart->wagons.count; i++) {
    cart->train_length += wagons_of(cart)[i]->def.spacing;
  }
  cart->trail.count = cart->wagons.count > 0 ? cart->trail.count : 0;
  extend_trail(world, cart, distance);
  vl_wagons_show(world, cart, distance);
}

static void get_heading(const vl_world *world, const void *record, void *value) {
  (void)world;
  const vl_wagon *wagon = record;
  *(vl_heading *)value = vl_track_heading(wagon->cart->track, wagon->def.object.rotation);
}

static const vl_option options[] = {
    {"object", VL_INCLUDE, .members = vl_space_options, .size = sizeof(vl_object_def)},
    {"cart", VL_OBJECT, offsetof(vl_wagon_def, cart), .type = &vl_cart_type, .flags = VL_REQUIRED,
     .help = "The cart that it follows, and is destroyed with."},
    {"spacing", VL_NUMBER, offsetof(vl_wagon_def, spacing), .initial.number = 1,
     .limits = &vl_not_negative, .unit = "m",
     .help = "How far along the track it runs behind the cart's previous wagon, or else the cart."},
    {"looks", VL_INCLUDE, offsetof(vl_wagon_def, looks), .members = vl_cart_looks_options,
     .size = sizeof(vl_cart_looks)},
    {"heading", VL_CHOICE, .choices = vl_heading_names, .flags = VL_READ_ONLY, .get = get_heading,
     .help = "The nearest of eight compass points. North is -Z, or +Y in 2D."},
    {0},
};

static void uncouple(vl_world *world, void *record) {
  vl_wagon *wagon = record;
  vl_cart *cart = wagon->cart;
  if (cart == NULL || !vl_alive(world, vl_id_of(cart))) {
    return;
  }
  uint32_t kept = 0;
  for (uint32_t i = 0; i < cart->wagons.count; i++) {
    if (wagons_of(cart)[i] != wagon) {
      wagons_of(cart)[kept++] = wagons_of(cart)[i];
    }
  }
  cart->wagons.count = kept;
  cart->trail.count = kept > 0 ? cart->trail.count : 0;
  /* Those behind it close up when the cart is next posed. */
  cart->seen_moves = cart->track->moves - 1;
}

static bool configure(vl_world *world, void *record, const vl_option *changed) {
  (void)changed;
  vl_wagon *wagon = record;
  vl_cart *cart = vl_record_of(world, wagon->def.cart, &vl_cart_type);
  if (vl_id_is_set(wagon->def.object.parent)) {
    return vl_fail(world, "a wagon takes no parent, since its cart places it");
  }
  bool is_new = cart != wagon->cart;
  if (is_new) {
    if (cart->wagons.count == most_wagons) {
      return vl_fail(world, "a cart pulls at most %d wagons", most_wagons);
    }
    vl_wagon **slot = vl_array_push(world, &cart->wagons, sizeof(vl_wagon *));
    if (slot == NULL) {
      return false;
    }
    *slot = wagon;
    uncouple(world, wagon);
    wagon->cart = cart;
  }
  vl_train_lay_out(world, cart);
  if (is_new) {
    vl_settle(world, wagon);
  }
  return true;
}

const vl_type vl_wagon_type = {
    .name = "wagon",
    .help = "An object that follows a cart along the very track that the cart took.",
    .options = options,
    .def_size = sizeof(vl_wagon_def),
    .record_size = sizeof(vl_wagon),
    .in_space = true,
    .moves_itself = true,
    .configure = configure,
    .release = uncouple,
    .draw = vl_wagon_draw,
};

vl_wagon_def vl_wagon_default_def(void) {
  vl_wagon_def def;
  vl_default_def(&vl_wagon_type, &def);
  return def;
}

vl_id vl_wagon_create(vl_world *world, const vl_wagon_def *def) {
  return vl_create(world, &vl_wagon_type, def);
}
