/* `volley plot`. */
#include "options.h"

int vl_command_plot(const vl_options *options) {
  return vl_complain(VL_EXIT_FAILURE, "%s: there is nothing to plot", options->paths[0]);
}
