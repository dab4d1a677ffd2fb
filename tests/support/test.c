#include "support/test.h"

#include "base/readout.h"

#include <glib.h>
#include <string.h>

char *test_corpus_path(const char *name)
{
    const char *folder = g_getenv("PITWALL_CORPUS");
    char *path = folder ? g_build_filename(folder, name, NULL)
                        : g_build_filename(g_get_home_dir(), ".cache", "pitwall-corpus", name, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

void assert_reading(const struct readout *readout, const char *group, const char *name, int64_t value,
                    const char *meaning)
{
    const struct device_reading *reading = NULL;
    for (size_t i = 0; i < readout->count && !reading; i++)
        if (strcmp(readout->readings[i].group, group) == 0 && strcmp(readout->readings[i].name, name) == 0)
            reading = &readout->readings[i];
    if (!reading) {
        fail_msg("there is no reading %s in %s", name, group);
        return;
    }
    assert_int_equal(reading->value, value);
    assert_string_equal(reading->meaning, meaning);
}
