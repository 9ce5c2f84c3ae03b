#include "cli/prompt/prompt.h"

#include "base/memory.h"
#include "cli/prompt/editor.h"

#include <readline/history.h>
#include <stdlib.h>
#include <string.h>

static void start(prompt *p) {
    p->has_started = true;
    editor_start(&p->session->program);
    history_open(&p->history);
}

/* An entry is a whole statement. It is saved before it runs, and before a signal ends the run. */
static void finish_entry(prompt *p) {
    if (p->entry_length > 0 && p->entry[strspn(p->entry, " \t\n")] != '\0')
        history_add(&p->history, p->entry);
    p->entry_length = 0;
    editor_allow_fatal_signals();
}

static void before_running(input *in) {
    prompt *const p = in->supplier;
    finish_entry(p);
    commands_start_clock(&p->commands);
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

    if (purpose != INPUT_DATA)
        editor_put_off_fatal_signals();
    char *line;
    const edit_outcome outcome = editor_read(in, prompt_text, &line);
    in->ended = outcome == EDIT_ENDED || outcome == EDIT_CUT_OFF;
    bool ok = outcome != EDIT_CANCELLED &&
              (line == NULL || purpose == INPUT_DATA || extend_entry(p, line));
    if (ok && line != NULL && outcome == EDIT_ENTERED)
        ok = input_append(in, (text){line, strlen(line)}) && input_append(in, (text){"\n", 1});
    if (outcome == EDIT_CUT_OFF)
        finish_entry(p);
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
    return true;
}

static bool take_statement(input *in, text *line) {
    prompt *const p = in->supplier;
    return commands_take_line(&p->commands, line);
}

void prompt_attach(prompt *p, session *s, const prompt_settings *settings) {
    *p = (prompt){.session = s, .settings = *settings, .commands = {.session = s}};
    s->standard_input.fill = fill;
    s->standard_input.take_statement = take_statement;
    s->standard_input.before_running = before_running;
    s->standard_input.supplier = p;
    s->standard_input.is_typed = s->standard_input.has_screen = true;
}

void prompt_detach(prompt *p) {
    finish_entry(p);
    mem_free(p->entry);
    history_close(&p->history);
    commands_free(&p->commands);
}
