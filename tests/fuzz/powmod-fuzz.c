/* libFuzzer's way into the reader of `dotbc powmod`. The first byte chooses how the rest is cut
 * into reads and how long a line may be. A row that is accepted must say what GMP reads in the
 * line. */
#include "cli/powmod/row.h"
#include "table/lines.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds)
        abort();
}

static void check_numbers(const big *numbers, char *line) {
    static const char gaps[] = " \t,;\"\r\n";
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    mpz_t read, view;
    mpz_init(read);
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        char *word = strtok_r(i == 0 ? line : NULL, gaps, &rest);
        require(word != NULL);
        char *const point = strchr(word, '.');
        if (point != NULL) {
            require(point[1 + strspn(point + 1, "0")] == '\0');
            *point = '\0';
        }
        require(mpz_set_str(read, word + (word[0] == '+'), strpbrk(word, "xX") ? 0 : 10) == 0);
        require(mpz_cmp(read, big_as_mpz(view, &numbers[i])) == 0);
    }
    mpz_clear(read);
    require(strtok_r(NULL, gaps, &rest) == NULL);
    require(!numbers[ROW_EXPONENT].negative && mpz_sgn(view) > 0);
}

static bool has_usual_layout(const row_reader *reader) {
    const layout *const l = &reader->layout;
    return l->separator == SEPARATOR_UNKNOWN && l->columns[0] == 0 && l->columns[1] == 1;
}

static row_kind check_line(arith *ar, row_reader *reader, text line) {
    big numbers[ROW_FIELDS] = {0};
    /* A block of the line's own length lets the sanitizer see a step outside it. */
    char *exact = malloc(line.length + (line.length == 0)),
         *copy = strndup(line.bytes, line.length);
    require(exact != NULL && copy != NULL);
    memcpy(exact, line.bytes, line.length);
    ar->fault.kind = FAULT_NONE;
    const row_kind kind = row_read(ar, reader, numbers, (text){exact, line.length});
    require(kind != ROW_FAULTY || ar->fault.kind == FAULT_ERROR);
    if (kind == ROW_NAMED_HEADER)
        reader->layout = reader->offered;
    if (kind == ROW_NUMBERS && has_usual_layout(reader))
        check_numbers(numbers, copy);
    for (size_t i = 0; i < ROW_FIELDS; i++)
        big_free(&numbers[i]);
    free(exact);
    free(copy);
    return kind;
}

static size_t count_lines(const uint8_t *data, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += i + 1 == size || data[i] == '\n' || (data[i] == '\r' && data[i + 1] != '\n');
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arith ar;
    if (size == 0)
        return 0;
    require(arith_open(&ar, NULL, 1, NULL));
    const size_t piece = 1 + data[0] % 64;
    lines in = {.longest = data[0] & 0x80 ? 24 : size};
    row_reader reader = {.layout = USUAL_LAYOUT};
    for (size_t at = 1; !in.ended;) {
        const size_t count = size - at < piece ? size - at : piece;
        size_t room = 0;
        char *const space = lines_space(&in, &room);
        require(room >= count);
        memcpy(space, data + at, count);
        lines_received(&in, count);
        at += count;
        text line;
        for (line_status status; (status = lines_next(&in, &line)) != LINE_NONE;)
            if (status == LINE_READY && check_line(&ar, &reader, line) == ROW_OPEN)
                lines_rejoin(&in);
    }
    /* Joined lines that pass the limit are cut short, so their ends are not all counted. */
    require(in.number + in.inner_ends == count_lines(data + 1, size - 1) || in.longest < size);
    row_reader_free(&reader);
    lines_free(&in);
    arith_close(&ar);
    return 0;
}
