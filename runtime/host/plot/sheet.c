#include "plot/sheet.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct vl_sheet_text {
  struct vl_sheet_text *next;
  char bytes[];
};

static void *allocate(vl_sheet *sheet, size_t size) {
  void *block = malloc(size);
  sheet->lacks_memory |= block == NULL;
  return block;
}

const char *vl_sheet_text(vl_sheet *sheet, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  struct vl_sheet_text *text = allocate(sheet, sizeof *text + size);
  if (text == NULL) {
    return "";
  }
  va_start(arguments, format);
  (void)vsnprintf(text->bytes, size, format, arguments);
  va_end(arguments);
  text->next = sheet->texts;
  sheet->texts = text;
  return text->bytes;
}

vl_chart *vl_sheet_add(vl_sheet *sheet, vl_chart chart) {
  vl_chart *added = allocate(sheet, sizeof *added);
  if (added != NULL) {
    *added = chart;
    added->sheet = sheet;
    *(sheet->last != NULL ? &sheet->last->next : &sheet->first) = added;
    sheet->last = added;
  }
  return added;
}

vl_series *vl_chart_add(vl_chart *chart, vl_series series) {
  vl_series *added = chart != NULL ? allocate(chart->sheet, sizeof *added) : NULL;
  if (added != NULL) {
    *added = series;
    added->sheet = chart->sheet;
    *(chart->last != NULL ? &chart->last->next : &chart->first) = added;
    chart->last = added;
  }
  return added;
}

void vl_series_add(vl_series *series, vl_sample sample) {
  if (series == NULL) {
    return;
  }
  if (series->count == series->capacity) {
    size_t capacity = 2 * series->capacity + 2;
    vl_sample *samples = realloc(series->samples, capacity * sizeof *samples);
    if (samples == NULL) {
      series->sheet->lacks_memory = true;
      return;
    }
    series->samples = samples;
    series->capacity = capacity;
  }
  series->samples[series->count++] = sample;
}

void vl_sheet_free(vl_sheet *sheet) {
  while (sheet->first != NULL) {
    vl_chart *chart = sheet->first;
    while (chart->first != NULL) {
      vl_series *series = chart->first;
      chart->first = series->next;
      free(series->samples);
      free(series);
    }
    sheet->first = chart->next;
    free(chart);
  }
  while (sheet->texts != NULL) {
    struct vl_sheet_text *text = sheet->texts;
    sheet->texts = text->next;
    free(text);
  }
  *sheet = (vl_sheet){0};
}
