/* A sheet as SVG: two charts to a row, with no style sheet, script or link. */
#include "plot/axes.h"
#include "plot/svg_text.h"
#include "volley/scalar.h"

static const double sheet_width = 920;
static const double left_margin = 66;
static const double right_margin = 22;
static const double head_height = 56;
static const double foot_height = 50;
static const double legend_line = 19;

static const char paper[] = "#14172b";
/* A label keeps clear of the lines under it by an outline in the colour of the paper. */
static const char halo[] =
    " font-size=\"11\" stroke=\"#14172b\" stroke-width=\"3\" paint-order=\"stroke\"";
static const char grid[] = "#272c49";
static const char rule[] = "#4b5379";
static const char dim[] = "#9aa3c2";
static const char bright[] = "#e6e9f5";

enum {
  most_labels = 256
};

/* Of a label: its left end and its baseline. */
typedef struct place {
  double x;
  double y;
  double width;
} place;

typedef struct frame {
  const vl_chart *chart;
  FILE *stream;
  vl_axis x;
  vl_axis y;
  double top; /* of the plot within it */
  double bottom;
  place labels[most_labels];
  int label_count;
} frame;

static const char *ink_of(const vl_series *series) {
  static const char *const inks[] = {"#6cb6ff", "#ffb454", "#6fdc8c", "#ff7b72",
                                     "#d2a8ff", "#4fd6cf", "#f2e272", "#ff9bd2",
                                     "#a5b4fc", "#c9a27e", "#b5e06a", "#e6e9f5"};
  const char *grey = series->pen == VL_PEN_WIDE ? "#565f86" : "#7d86a8";
  return series->ink < 0 ? grey : inks[(size_t)series->ink % (sizeof inks / sizeof *inks)];
}

static void write_rule(FILE *stream, double x1, double y1, double x2, double y2, const char *ink) {
  (void)fprintf(stream, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2, ink);
}

static void write_marks(const frame *plot, const vl_axis *axis) {
  double first = ceil(axis->low / axis->step - 1e-6);
  for (int i = 0; (first + i) * axis->step <= axis->high + 1e-6 * axis->step; i++) {
    double value = (first + i) * axis->step + 0.0;
    double at = floor(vl_axis_pixel(axis, value)) + 0.5;
    const char *ink = value == 0 ? rule : grid;
    if (axis == &plot->x) {
      write_rule(plot->stream, at, plot->top, at, plot->bottom, ink);
      vl_svg_begin_text(plot->stream, at, plot->bottom + 17, dim, " text-anchor=\"middle\"");
    } else {
      write_rule(plot->stream, plot->x.from, at, plot->x.to, at, ink);
      vl_svg_begin_text(plot->stream, plot->x.from - 7, at + 4, dim, " text-anchor=\"end\"");
    }
    (void)fprintf(plot->stream, "%.10g</text>\n", value);
  }
}

static void write_axes(const frame *plot) {
  FILE *stream = plot->stream;
  write_marks(plot, &plot->x);
  write_marks(plot, &plot->y);
  (void)fprintf(stream, "<path d=\"M%.1f %.1fV%.1fH%.1f\" fill=\"none\" stroke=\"%s\"/>\n",
                plot->x.from + 0.5, plot->top, plot->bottom + 0.5, plot->x.to, rule);
  vl_svg_begin_text(stream, (plot->x.from + plot->x.to) / 2, plot->bottom + 36, dim,
                    " text-anchor=\"middle\"");
  vl_svg_end_text(stream, plot->chart->x_axis, 30);
  vl_svg_begin_text(stream, -(plot->top + plot->bottom) / 2, plot->x.from - 46, dim,
                    " text-anchor=\"middle\" transform=\"rotate(-90)\"");
  vl_svg_end_text(stream, plot->chart->y_axis, 20);
}

static void write_dot(FILE *stream, const vl_series *series, double x, double y) {
  bool is_ring = series->pen == VL_PEN_RINGS;
  (void)fprintf(stream, "<circle cx=\"%.1f\" cy=\"%.1f\" %s=\"%s\"/>\n", x, y,
                is_ring ? "r=\"6\" fill=\"none\" stroke-width=\"2\" stroke" : "r=\"3\" fill",
                ink_of(series));
}

static void begin_line(FILE *stream, const vl_series *series) {
  static const char *const looks[] = {
      [VL_PEN_LINE] = "stroke-width=\"2\"",
      [VL_PEN_THIN] = "stroke-width=\"1.3\" opacity=\"0.8\"",
      [VL_PEN_WIDE] = "stroke-width=\"5.5\"",
  };
  (void)fprintf(stream, "<path fill=\"none\" stroke=\"%s\" %s d=\"", ink_of(series),
                looks[series->pen]);
}

static void write_series(const frame *plot, const vl_series *series) {
  bool is_line = series->pen <= VL_PEN_WIDE;
  if (is_line) {
    begin_line(plot->stream, series);
  }
  double pen[2] = {NAN, NAN};
  for (size_t i = 0; i < series->count; i++) {
    double x = vl_axis_pixel(&plot->x, series->samples[i].x);
    double y = vl_axis_pixel(&plot->y, series->samples[i].y);
    bool is_near = fabs(x - pen[0]) + fabs(y - pen[1]) < 0.7 && i + 1 < series->count;
    if (!isfinite(x + y)) {
      pen[0] = NAN;
    } else if (!is_line) {
      write_dot(plot->stream, series, x, y);
    } else if (!is_near) {
      (void)fprintf(plot->stream, "%c%.2f %.2f", isnan(pen[0]) ? 'M' : 'L', x, y);
      pen[0] = x;
      pen[1] = y;
    }
  }
  (void)fputs(is_line ? "\"/>\n" : "", plot->stream);
}

static bool is_free(const frame *plot, place wanted) {
  for (int i = 0; i < plot->label_count; i++) {
    place taken = plot->labels[i];
    if (fabs(taken.y - wanted.y) < 12 && wanted.x < taken.x + taken.width + 2 &&
        taken.x < wanted.x + wanted.width + 2) {
      return false;
    }
  }
  return wanted.x > plot->x.from && wanted.x + wanted.width < plot->x.to + right_margin - 4;
}

/* Tries the four corners about its sample. With no room in any, it is left out. */
static void write_label(frame *plot, const vl_series *series, const vl_sample *sample) {
  static const double size = 11;
  static const double longest = 14;
  double x = vl_axis_pixel(&plot->x, sample->x);
  double y = vl_axis_pixel(&plot->y, sample->y);
  double width = size * vl_min(vl_svg_text_width(sample->label), longest + 1);
  for (int corner = 0; corner < 4 && plot->label_count < most_labels; corner++) {
    place wanted = {corner < 2 ? x + 7 : x - 7 - width, corner % 2 == 0 ? y - 8 : y + 17, width};
    if (is_free(plot, wanted)) {
      plot->labels[plot->label_count++] = wanted;
      vl_svg_begin_text(plot->stream, wanted.x, wanted.y,
                        series->pen == VL_PEN_RINGS ? ink_of(series) : bright, halo);
      vl_svg_end_text(plot->stream, sample->label, longest);
      return;
    }
  }
}

static void write_labels(frame *plot, const vl_series *series) {
  for (size_t i = 0; i < series->count; i++) {
    const vl_sample *sample = &series->samples[i];
    if (sample->label != NULL && isfinite(sample->x + sample->y)) {
      write_label(plot, series, sample);
    }
  }
}

/* Returns its height. With no stream it only measures. */
static double write_legend(const vl_chart *chart, FILE *stream, double left, double top,
                           double width) {
  double used = width;
  double height = 0;
  for (const vl_series *series = chart->first; series != NULL; series = series->next) {
    if (series->legend == NULL) {
      continue;
    }
    double needed = vl_min(40 + 12 * vl_svg_text_width(series->legend), width);
    if (used + needed > width) {
      used = 0;
      height += legend_line;
    }
    double x = left + used;
    double y = top + height - 12;
    used += needed;
    if (stream != NULL && series->pen > VL_PEN_WIDE) {
      write_dot(stream, series, x + 10, y);
    } else if (stream != NULL) {
      begin_line(stream, series);
      (void)fprintf(stream, "M%.1f %.1fh16\"/>\n", x + 2, y);
    }
    if (stream != NULL) {
      vl_svg_begin_text(stream, x + 24, y + 4, bright, "");
      vl_svg_end_text(stream, series->legend, (width - 24) / 12);
    }
  }
  return height;
}

typedef struct row {
  const vl_chart *charts[2];
  int count;
  double chart_width;
  double plot_width;
  double plot_height;
  double height;
} row;

static row row_from(const vl_chart *first) {
  const vl_chart *second = first->next;
  row line = {{first, second}, first->is_large || second == NULL || second->is_large ? 1 : 2};
  line.chart_width = sheet_width / line.count;
  line.plot_width = line.chart_width - left_margin - right_margin;
  line.plot_height = first->is_large ? 420 : 250;
  for (int i = 0; i < line.count; i++) {
    line.height = vl_max(line.height, write_legend(line.charts[i], NULL, 0, 0, line.plot_width));
  }
  line.height += head_height + line.plot_height + foot_height;
  return line;
}

static void write_chart(const row *line, int column, double top, FILE *stream) {
  const vl_chart *chart = line->charts[column];
  double left = column * line->chart_width + left_margin;
  frame plot = {chart, stream, .top = top + head_height,
                .bottom = top + head_height + line->plot_height};
  plot.x = (vl_axis){.from = left, .to = left + line->plot_width};
  plot.y.from = chart->is_y_down ? plot.top : plot.bottom;
  plot.y.to = chart->is_y_down ? plot.bottom : plot.top;
  vl_axes_fit(chart, &plot.x, &plot.y);
  (void)fputs("<g>\n", stream);
  vl_svg_begin_text(stream, left, top + 26, bright, " font-size=\"15\" font-weight=\"600\"");
  vl_svg_end_text(stream, chart->title, line->plot_width / 15);
  if (chart->subtitle != NULL) {
    vl_svg_begin_text(stream, left, top + 44, dim, "");
    vl_svg_end_text(stream, chart->subtitle, line->plot_width / 11);
  }
  write_axes(&plot);
  for (const vl_series *series = chart->first; series != NULL; series = series->next) {
    write_series(&plot, series);
  }
  for (const vl_series *series = chart->first; series != NULL; series = series->next) {
    write_labels(&plot, series);
  }
  write_legend(chart, stream, left, plot.bottom + foot_height, line->plot_width);
  (void)fputs("</g>\n", stream);
}

/* Returns the sheet's height. With no stream it only measures. */
static double write_rows(const vl_sheet *sheet, FILE *stream) {
  double top = 0;
  for (const vl_chart *chart = sheet->first; chart != NULL;) {
    row line = row_from(chart);
    for (int i = 0; stream != NULL && i < line.count; i++) {
      write_chart(&line, i, top, stream);
    }
    top += line.height;
    chart = line.charts[line.count - 1]->next;
  }
  return top + 6;
}

void vl_sheet_write_svg(const vl_sheet *sheet, FILE *stream) {
  double height = write_rows(sheet, NULL);
  (void)fprintf(stream,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                "viewBox=\"0 0 %g %g\" font-family=\"Inter, Helvetica, Arial, sans-serif\" "
                "font-size=\"12\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n"
                "<rect width=\"%g\" height=\"%g\" rx=\"8\" fill=\"%s\"/>\n",
                sheet_width, height, sheet_width, height, sheet_width, height, paper);
  write_rows(sheet, stream);
  (void)fputs("</svg>\n", stream);
}
