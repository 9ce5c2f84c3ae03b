#include "cli/prompt/prompt.h"

#include "base/complain.h"
#include "base/memory.h"
#include "cli/prompt/editor.h"
#include "cli/prompt/help.h"
#include "cli/prompt/history.h"

#include <errno.h>
#include <readline/history.h>
#include <stdlib.h>
#include <string.h>

static void start(prompt *p) {
    p->has_started = true;
    editor_start(&p->session->program);
    p->history_path = history_path();
    if (p->history_path != NULL)
        history_load(p->history_path);
}

/* An entry is a whole statement, and is saved before it runs. */
static void finish_entry(prompt *p) {
    const text entry = {p->entry, p->entry_length};
    p->entry_length = 0;
    if (entry.length == 0 || p->entry[strspn(p->entry, " \t\n")] == '\0')
        return;
    history_remember(p->entry);
    if (p->history_path != NULL && !history_save(p->history_path, entry)) {
        complain_mildly("history is not being saved: %s: %s", p->history_path, strerror(errno));
        mem_free(p->history_path);
        p->history_path = NULL;
    }
}

static void before_running(input *in) {
    finish_entry(in->supplier);
}

static bool extend_entry(prompt *p, const char *line) {
    const size_t length = strlen(line);
    if (!MEM_GROW(p->entry, p->entry_room, p->entry_length + length + 2))
        return fault_no_memory(&p->session->ar->fault);
    if (p->entry_length > 0)
        p->entry[p->entry_length++] = '\n';
    memcpy(p->entry + p->entry_length, line, length + 1);
    p->entry_length += length;
    return true;
}

static bool edit_line(prompt *p, input *in, input_purpose purpose, const char *prompt_text) {
    if (!p->has_started)
        start(p);
    if (purpose == INPUT_STATEMENT)
        finish_entry(p);
    if (p->session->vm.history_limit >= 0)
        stifle_history(p->session->vm.history_limit);
    else
        unstifle_history();

    char *line;
    if (!editor_read(in, prompt_text, &line))
        return false;
    in->ended = line == NULL;
    const bool ok = in->ended || ((purpose == INPUT_DATA || extend_entry(p, line)) &&
                                  input_append(in, (text){line, strlen(line)}) &&
                                  input_append(in, (text){"\n", 1}));
    free(line);
    return ok;
}

/* The terminal has echoed a Ctrl-C, and stays on that line. */
static bool read_line(input *in, input_purpose purpose) {
    if (input_read(in, purpose))
        return true;
    if (in->ar->fault.kind == FAULT_INTERRUPTED && purpose != INPUT_DATA)
        putchar('\n');
    return false;
}

static bool is_variable(const program *names, const char *name) {
    const symbol *const s = symbols_find(&names->symbols, (text){name, strlen(name)});
    return s != NULL && s->is_assigned;
}

/* A lone `help` or `exit` is a variable, once the program has assigned one of that name. */
static void answer_help(const prompt *p, input *in) {
    const program *const names = &p->session->program;
    in->buffer[in->end] = '\0';
    const char *const line = in->buffer + in->start;
    if (strcmp(line, "exit\n") == 0 && !is_variable(names, "exit"))
        report_aside(&p->session->report, "hint:", "to leave, type quit or press Ctrl-D");
    const text subject = help_request(line);
    if (subject.bytes == NULL ||
        (subject.length == 0 && !strchr(line, '?') && is_variable(names, "help")))
        return;
    help_show(names, subject);
    input_discard(in);
}

static const char *prompt_text_for(const prompt *p, input_purpose purpose) {
    if (purpose == INPUT_DATA)
        return p->settings.shows_read_prompt && p->session->vm.rt.out.column == 0 ? "read> " : "";
    return !p->settings.shows_prompt ? "" : purpose == INPUT_STATEMENT ? ">>> " : "... ";
}

static bool fill(input *in, input_purpose purpose) {
    prompt *const p = in->supplier;
    const char *const prompt_text = prompt_text_for(p, purpose);
    if (prompt_text[0] != '\0' && in->out->column > 0 && !printer_newline(in->ar, in->out))
        return false;
    /* Readline would write over a question that the program has printed for read(). */
    const bool has_question = purpose == INPUT_DATA && in->out->column > 0;
    const bool edits = p->settings.edits && !has_question;
    if (!edits)
        fputs(prompt_text, stdout);
    if (!printer_flush(in->ar, in->out) ||
        !(edits ? edit_line(p, in, purpose, prompt_text) : read_line(in, purpose)))
        return false;
    in->out->column = 0;
    if (in->ended && (has_question || prompt_text[0] != '\0'))
        return printer_newline(in->ar, in->out);
    if (purpose == INPUT_STATEMENT && input_append(in, (text){"", 0}))
        answer_help(p, in);
    return true;
}

void prompt_attach(prompt *p, session *s, const prompt_settings *settings) {
    *p = (prompt){.session = s, .settings = *settings};
    s->standard_input.fill = fill;
    s->standard_input.before_running = before_running;
    s->standard_input.supplier = p;
    s->standard_input.is_typed = true;
}

void prompt_detach(prompt *p) {
    finish_entry(p);
    mem_free(p->entry);
    mem_free(p->history_path);
}
