/* `volley check`: loads a game, and reports what is wrong with it. */
#include "source.h"

static int check_game(const vl_source *source, vl_game *game) {
  if (!vl_game_load(game, NULL)) {
    vl_source_report(source, vl_game_error(game), stderr);
    return VL_EXIT_FAILURE;
  }
  printf("%s%s: loads without errors\n", source->shown_folder, source->script);
  return 0;
}

int vl_command_check(const vl_options *options) {
  vl_source source;
  vl_game *game =
      vl_source_open(&source, options->paths[0], 0, options) ? vl_source_new_game(&source) : NULL;
  int status = game != NULL ? check_game(&source, game) : VL_EXIT_FAILURE;
  vl_game_destroy(game);
  vl_source_close(&source);
  return status;
}
