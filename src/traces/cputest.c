#include "traces/cputest.h"

#include "base/text.h"
#include "host/file.h"
#include "traces/trace_bench.h"

#include <string.h>

enum { MOST_FOLDER_DEPTH = 16 };

struct cputest {
    struct trace_bench *bench;
    bool wanted[256];
    struct cputest_score score;
    GString *junit; /* NULL unless it is kept */
    struct trace_case trace;
};

struct cputest *cputest_new(const char *cpu, const char *opcodes, bool keeps_junit, struct pw_error *error)
{
    struct trace_bench *bench = trace_bench_new(cpu, error);
    if (!bench)
        return NULL;
    struct cputest *test = g_new0(struct cputest, 1);
    test->bench = bench;
    test->junit = keeps_junit ? g_string_new(NULL) : NULL;
    if (!trace_choose_opcodes(trace_bench_cpu(bench), opcodes, test->wanted, error))
        g_clear_pointer(&test, cputest_free);
    return test;
}

void cputest_free(struct cputest *test)
{
    trace_bench_free(test->bench);
    if (test->junit)
        g_string_free(test->junit, TRUE);
    g_free(test);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool find_in_folder(const char *path, unsigned depth, GPtrArray *files, struct pw_error *error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (!folder)
        return error_set(error, PW_ERROR_FILE, "%s", cause->message);
    if (depth == MOST_FOLDER_DEPTH)
        return error_set(error, PW_ERROR_LIMIT, "%s: folders are nested more than %d deep", path, MOST_FOLDER_DEPTH);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        bool is_folder = g_file_test(inner, G_FILE_TEST_IS_DIR);
        if (*name == '.')
            continue;
        if (is_folder && !find_in_folder(inner, depth + 1, files, error))
            return false;
        if (!is_folder && g_str_has_suffix(lower, ".json"))
            g_ptr_array_add(files, g_steal_pointer(&inner));
    }
    return true;
}

bool cputest_find_files(const char *path, GPtrArray *files, struct pw_error *error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return true;
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if (!find_in_folder(path, 0, found, error))
        return false;
    if (found->len == 0)
        return error_set(error, PW_ERROR_FILE, "%s: there are no .json files in this folder", path);
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(files, g_steal_pointer(&found));
    return true;
}

/* XML has no way to write a control code, U+FFFE or U+FFFF. */
static char *escape_for_xml(const char *text)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    g_autofree char *printable = text_printable(text);
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(allowed, (character | 1) == 0xffff ? 0xfffd : character);
    }
    return g_markup_escape_text(allowed->str, -1);
}

static void add_junit_case(GString *xml, const char *suite, size_t number, const char *name, const GString *failure)
{
    g_autofree char *safe_name = escape_for_xml(name);
    g_string_append_printf(xml, "    <testcase classname=\"%s\" name=\"%zu: %s\"", suite, number, safe_name);
    if (failure->len == 0) {
        g_string_append(xml, "/>\n");
        return;
    }
    g_string_append_printf(xml, "><failure message=\"%.*s\">", (int)strcspn(failure->str, "\n"), failure->str);
    g_autofree char *text = escape_for_xml(failure->str);
    g_string_append_printf(xml, "%s</failure></testcase>\n", text);
}

bool cputest_run_file(struct cputest *test, const char *path, size_t most_reports, GString *reports,
                      struct pw_error *error)
{
    g_autofree char *text = text_read_file(path, TRACE_FILE_LIMIT, error);
    if (!text)
        return false;
    struct trace_reader reader = trace_reader_start(text, strlen(text));
    struct trace_case *trace = &test->trace;
    struct cputest_score before = test->score;
    g_autofree char *suite = escape_for_xml(path);
    g_autoptr(GString) failure = g_string_new(NULL);
    g_autoptr(GString) xml = g_string_new(NULL);
    enum trace_read read;
    while ((read = trace_read_case(&reader, trace, error)) == TRACE_CASE) {
        if (!test->wanted[trace_initial_byte(trace, trace->initial.registers[PW_PC])])
            continue;
        g_string_truncate(failure, 0);
        if (trace_bench_run(test->bench, trace, failure))
            test->score.passed++;
        else if (++test->score.failed <= most_reports)
            g_string_append_printf(reports, "%s: case %zu (\"%s\"): %s\n", path, reader.case_number, trace->name,
                                   failure->str);
        if (test->junit)
            add_junit_case(xml, suite, reader.case_number, trace->name, failure);
    }
    size_t failures = test->score.failed - before.failed;
    if (xml->len > 0)
        g_string_append_printf(test->junit,
                               "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\">\n%s  </testsuite>\n", suite,
                               test->score.passed - before.passed + failures, failures, xml->str);
    return read == TRACE_END || error_prefix(error, "%s", path);
}

struct cputest_score cputest_score(const struct cputest *test)
{
    return test->score;
}

char *cputest_junit(const struct cputest *test, const char *trouble)
{
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    struct cputest_score score = test ? test->score : (struct cputest_score){0};
    g_string_append_printf(
        xml, "<testsuites name=\"pitwall cputest\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\">\n%s",
        score.passed + score.failed + (trouble != NULL), score.failed, trouble != NULL, test ? test->junit->str : "");
    if (trouble) {
        g_autofree char *message = escape_for_xml(trouble);
        g_string_append_printf(
            xml,
            "  <testsuite name=\"the run\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
            "    <testcase classname=\"the run\" name=\"finishes\"><error message=\"%s\"/></testcase>\n"
            "  </testsuite>\n",
            message);
    }
    return g_strconcat(xml->str, "</testsuites>\n", NULL);
}
