#include "laps/svg.h"

#include "laps/decimal.h"

#include <string.h>

static void add_escaped(struct buffer *svg, const char *text)
{
    for (; *text; text++) {
        /* U+FFFE and U+FFFF are good UTF-8, but XML has no way to hold them. */
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0)
            text += 2;
        else if (strchr("<>&\"", *text))
            buffer_printf(svg, "&#%d;", *text);
        else
            buffer_append_byte(svg, *text);
    }
}

void svg_begin(struct buffer *svg, int width, int height, const char *title)
{
    buffer_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
                  "font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\" stroke-linejoin=\"round\" "
                  "stroke-linecap=\"round\">\n<title>",
                  width, height, width, height);
    add_escaped(svg, title);
    buffer_append_text(svg, "</title>\n");
}

void svg_end(struct buffer *svg)
{
    buffer_append_text(svg, "</svg>\n");
}

static struct decimal place(double value)
{
    return decimal(value, 1);
}

void svg_box(struct buffer *svg, struct frame frame, int radius, const char *colour)
{
    buffer_printf(svg, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"%d\" fill=\"%s\"/>\n",
                  place(frame.x).text, place(frame.y).text, place(frame.width).text, place(frame.height).text, radius,
                  colour);
}

void svg_dot(struct buffer *svg, struct spot centre, int radius, const char *colour)
{
    buffer_printf(svg, "<circle cx=\"%s\" cy=\"%s\" r=\"%d\" fill=\"%s\"/>\n", place(centre.x).text,
                  place(centre.y).text, radius, colour);
}

static void begin_points(struct buffer *svg, const char *element, const struct spot *spots, size_t count)
{
    buffer_printf(svg, "<%s points=\"", element);
    for (size_t i = 0; i < count; i++)
        buffer_printf(svg, "%s%s,%s", i ? " " : "", place(spots[i].x).text, place(spots[i].y).text);
}

void svg_line(struct buffer *svg, const struct spot *spots, size_t count, double width, const char *colour)
{
    begin_points(svg, "polyline", spots, count);
    buffer_printf(svg, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"/>\n", colour, place(width).text);
}

void svg_shape(struct buffer *svg, const struct spot *spots, size_t count, const char *colour, int percent_opaque)
{
    begin_points(svg, "polygon", spots, count);
    buffer_printf(svg, "\" fill=\"%s\" fill-opacity=\"%s\"/>\n", colour, decimal(percent_opaque / 100.0, 2).text);
}

void svg_text(struct buffer *svg, struct spot spot, struct type_style style, const char *format, ...)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    AUTO_BUFFER text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    buffer_printf(svg, "<text x=\"%s\" y=\"%s\" font-size=\"%d\" fill=\"%s\"%s%s>", place(spot.x).text,
                  place(spot.y).text, style.size, style.colour, anchors[style.anchor],
                  style.is_bold ? " font-weight=\"bold\"" : "");
    add_escaped(svg, buffer_text(&text));
    buffer_append_text(svg, "</text>\n");
}
