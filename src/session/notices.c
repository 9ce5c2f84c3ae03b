#include "session/notices.h"

#include "base/platform.h"
#include "config.h"
#include "vm/vm.h"

#include <inttypes.h>

static int describe_limits(char *out, size_t room) {
    return snprintf(out, room,
                    "BC_BASE_MAX     = %d\n"
                    "BC_DIM_MAX      = %d\n"
                    "BC_SCALE_MAX    = %" PRIu32 "\n"
                    "Largest ibase   = %d\n"
                    "Nesting         = %d\n"
                    "Call depth      = %d\n"
                    "Memory in bytes = %" PRIu64 "\n",
                    MAX_OBASE, ARRAY_MAX_INDEX, NUM_MAX_SCALE, MAX_IBASE, MAX_NESTING,
                    MAX_CALL_DEPTH, platform_memory_limit());
}

void print_notice(runtime *rt, notice which) {
    static const char *const texts[] = {
        [NOTICE_BANNER] = PACKAGE_STRING "\n",
        [NOTICE_PROMPT_BANNER] =
            PACKAGE_STRING ". Type help for help, and quit or Ctrl-D to leave.\n",
        [NOTICE_EXACT_BANNER] =
            PACKAGE_STRING ", exact mode: every printed digit is right, and digits=50 shows more.\n"
                           "Type help for help, and quit or Ctrl-D to leave.\n",
        [NOTICE_WARRANTY] = PACKAGE_STRING
        " comes with no warranty, to the extent that the law allows.\n"
        "It links GNU readline, so the program as a whole is under the GNU General\n"
        "Public License, version 3 or later.\n"};
    char words[400];
    const int length = which == NOTICE_LIMITS ? describe_limits(words, sizeof words)
                                              : snprintf(words, sizeof words, "%s", texts[which]);
    printer_raw(rt->ar, &rt->out, (text){words, (size_t)length});
}
