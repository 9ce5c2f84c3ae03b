/* Lets Debian's static GMP, MPFR and readline link with musl, for the musl stage of .ci/run. They
 * call glibc's checking variants of a few functions, which here do the work without the checks. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* NOLINTBEGIN: the names and the unused parameters are glibc's */
#define WITH_ARGUMENTS(call)     \
    va_list arguments;           \
    va_start(arguments, format); \
    const int result = call;     \
    va_end(arguments);           \
    return result

int __printf_chk(int level, const char *format, ...) {
    WITH_ARGUMENTS(vprintf(format, arguments));
}

int __fprintf_chk(FILE *file, int level, const char *format, ...) {
    WITH_ARGUMENTS(vfprintf(file, format, arguments));
}

int __sprintf_chk(char *to, int level, size_t room, const char *format, ...) {
    WITH_ARGUMENTS(vsprintf(to, format, arguments));
}

int __snprintf_chk(char *to, size_t most, int level, size_t room, const char *format, ...) {
    WITH_ARGUMENTS(vsnprintf(to, most, format, arguments));
}

int __vfprintf_chk(FILE *file, int level, const char *format, va_list arguments) {
    return vfprintf(file, format, arguments);
}

int __vsprintf_chk(char *to, int level, size_t room, const char *format, va_list arguments) {
    return vsprintf(to, format, arguments);
}

int __vsnprintf_chk(char *to, size_t most, int level, size_t room, const char *format,
                    va_list arguments) {
    return vsnprintf(to, most, format, arguments);
}

void *__memcpy_chk(void *to, const void *from, size_t bytes, size_t room) {
    return memcpy(to, from, bytes);
}

void *__memmove_chk(void *to, const void *from, size_t bytes, size_t room) {
    return memmove(to, from, bytes);
}

char *__strncpy_chk(char *to, const char *from, size_t bytes, size_t room) {
    return strncpy(to, from, bytes);
}

long __fdelt_chk(long descriptor) {
    return descriptor / (8 * sizeof(long));
}

void __longjmp_chk(jmp_buf place, int value) {
    longjmp(place, value);
}

size_t __mbrlen(const char *text, size_t bytes, mbstate_t *state) {
    return mbrlen(text, bytes, state);
}
/* NOLINTEND */
