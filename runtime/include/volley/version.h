/* The version of these headers. CMake reads it from here. */
#ifndef VOLLEY_VERSION_H
#define VOLLEY_VERSION_H

#define VL_VERSION "0.1.0"

#endif
