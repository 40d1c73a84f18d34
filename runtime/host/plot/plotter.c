/* Which objects are plotted, and in what order. */
#include <stdarg.h>
#include <string.h>

#include "plot/figures.h"
#include "volley/cannon.h"
#include "volley/rails.h"
#include "volley/recoil.h"
#include "volley/salvo.h"

static const struct figure {
  const vl_type *type;
  bool (*plot_each)(vl_plotter *plotter, vl_world *world, vl_id object, const char *name);
  bool (*plot_together)(vl_plotter *plotter, vl_world *world, const vl_plotted *objects);
} figures[] = {
    {&vl_salvo_type, vl_plot_salvo},          {&vl_cannon_type, vl_plot_cannon},
    {&vl_spring_type, NULL, vl_plot_springs}, {&vl_recoil_type, NULL, vl_plot_recoils},
    {&vl_rails_type, vl_plot_track},
};

enum {
  figure_count = sizeof figures / sizeof *figures
};

bool vl_plotter_fail(vl_plotter *plotter, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(plotter->error, sizeof plotter->error, format, arguments);
  va_end(arguments);
  return false;
}

/* Walks a list that is parted by commas. NULL after the last. */
static const char *next_item(vl_plotter *plotter, const char **list) {
  if (*list == NULL) {
    return NULL;
  }
  const char *item = *list + strspn(*list, " ");
  size_t length = strcspn(item, ",");
  *list = item[length] == ',' ? item + length + 1 : NULL;
  return vl_sheet_text(&plotter->sheet, "%.*s", (int)length, item);
}

static bool follow_all(vl_plotter *plotter, const vl_world *world) {
  vl_watch_salvos(plotter, world);
  for (int i = 0; i < plotter->followed_count; i++) {
    if (!vl_follow(plotter, world, &plotter->followed[i])) {
      return false;
    }
  }
  return true;
}

bool vl_plotter_begin(vl_plotter *plotter, vl_game *game) {
  vl_captions_read(&plotter->captions, game);
  for (const char *list = plotter->fields, *path = NULL;
       (path = next_item(plotter, &list)) != NULL;) {
    if (plotter->followed_count == VL_MOST_TRACES) {
      return vl_plotter_fail(plotter, "at most %d fields can be traced at once", VL_MOST_TRACES);
    }
    plotter->followed[plotter->followed_count++].path = path;
  }
  return follow_all(plotter, vl_game_world(game));
}

bool vl_plotter_watch(vl_plotter *plotter, const vl_world *world) {
  plotter->time += vl_world_clock(world)->dt;
  return follow_all(plotter, world);
}

static bool is_listed(const char *list, const char *word) {
  size_t length = strlen(word);
  for (const char *item = list; item != NULL; item = strchr(item, ',')) {
    item += strspn(item, ", ");
    if (strncmp(item, word, length) == 0 && (item[length] == ',' || item[length] == '\0')) {
      return true;
    }
  }
  return false;
}

/* Returns how many there are, of which `chosen` holds the first. With no list, all count. */
static int choose(vl_plotter *plotter, const vl_world *world, const vl_type *type, const char *list,
                  vl_plotted *chosen) {
  int count = 0;
  int number = 1;
  chosen->count = 0;
  for (const void *record = vl_first_record(world, type); record != NULL;
       record = vl_next_record(record), number++) {
    const char *name = vl_name_of(&plotter->captions, world, vl_id_of(record));
    char numbered[64];
    (void)snprintf(numbered, sizeof numbered, "%s %d", type->name, number);
    name = name != NULL ? name : numbered;
    bool is_chosen = list == NULL || is_listed(list, type->name) || is_listed(list, name);
    if (is_chosen && count++ < VL_MOST_PLOTTED) {
      chosen->ids[chosen->count] = vl_id_of(record);
      chosen->names[chosen->count++] = vl_sheet_text(&plotter->sheet, "%s", name);
    }
  }
  return count;
}

/* A list of what could have been asked for. */
static void name_some(vl_plotter *plotter, const vl_world *world, char *text, size_t capacity) {
  for (int i = 0; i < figure_count; i++) {
    vl_plotted all;
    choose(plotter, world, figures[i].type, NULL, &all);
    for (int k = 0; k < all.count; k++) {
      size_t used = strlen(text);
      (void)snprintf(text + used, capacity - used, "%s%.40s", used > 0 ? ", " : "", all.names[k]);
    }
  }
}

static bool check_choice(vl_plotter *plotter, const vl_world *world) {
  for (const char *list = plotter->only, *word = NULL;
       (word = next_item(plotter, &list)) != NULL;) {
    int count = 0;
    for (int i = 0; i < figure_count; i++) {
      count += choose(plotter, world, figures[i].type, word, &(vl_plotted){0});
    }
    if (count == 0) {
      char names[300] = "";
      name_some(plotter, world, names, sizeof names);
      return vl_plotter_fail(plotter, "nothing that can be plotted is called '%.80s'%s%s", word,
                             names[0] != '\0' ? "; there is " : "", names);
    }
  }
  return true;
}

static bool plot_kind(vl_plotter *plotter, vl_game *game, const struct figure *figure,
                      const vl_snapshot *start) {
  vl_world *world = vl_game_world(game);
  vl_plotted chosen;
  int count = choose(plotter, world, figure->type, plotter->only, &chosen);
  plotter->left_out += count - chosen.count;
  if (figure->plot_together != NULL) {
    return count == 0 || figure->plot_together(plotter, world, &chosen) ||
           vl_plotter_fail(plotter, "%s: %s", figure->type->name, vl_error(world));
  }
  bool is_fine = true;
  for (int i = 0; is_fine && i < chosen.count; i++) {
    is_fine = figure->plot_each(plotter, world, chosen.ids[i], chosen.names[i]) ||
              vl_plotter_fail(plotter, "%.80s: %s", chosen.names[i], vl_error(world));
    vl_game_restore(game, start);
  }
  return is_fine;
}

static bool plot_objects(vl_plotter *plotter, vl_game *game) {
  vl_captions_read(&plotter->captions, game);
  vl_snapshot start = {0};
  bool is_fine = check_choice(plotter, vl_game_world(game)) &&
                 (vl_game_save(game, &start) || vl_plotter_fail(plotter, "not enough memory"));
  for (int i = 0; is_fine && i < figure_count; i++) {
    is_fine = plot_kind(plotter, game, &figures[i], &start);
  }
  vl_snapshot_free(&start);
  return is_fine;
}

bool vl_plotter_finish(vl_plotter *plotter, vl_game *game) {
  for (int i = 0; i < plotter->followed_count && !plotter->sheet.lacks_memory; i++) {
    if (plotter->followed[i].series == NULL) {
      return vl_plotter_fail(plotter,
                             "cannot trace '%.200s': it must be an object's name, a dot and a "
                             "field, and no object had that name",
                             plotter->followed[i].path);
    }
  }
  if ((plotter->fields == NULL || plotter->only != NULL) && !plot_objects(plotter, game)) {
    return false;
  }
  if (plotter->sheet.lacks_memory) {
    return vl_plotter_fail(plotter, "not enough memory");
  }
  return plotter->sheet.first != NULL ||
         vl_plotter_fail(plotter, "there is no salvo, cannon, spring, recoil or track to plot; "
                                  "for one that is made in play, use --ticks");
}

void vl_plotter_free(vl_plotter *plotter) {
  vl_sheet_free(&plotter->sheet);
  vl_captions_free(&plotter->captions);
}
