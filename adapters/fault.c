#include "fault.h"

#include "shared_memory.h"
#include <stdarg.h>
#include <unistd.h>

outside_fault *fault_place;

void fault_prepare(void) {
    if (!fault_place) fault_place = shared_allocate(sizeof *fault_place);
}

void fault_raise(bool hung, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault_place->message, sizeof fault_place->message, format, arguments);
    va_end(arguments);
    fault_place->hung = hung;
    _exit(1);
}

bool outside_take_fault(outside_fault *fault) {
    *fault = (outside_fault){0};
    if (!fault_place) return false;
    *fault = *fault_place;
    *fault_place = (outside_fault){0};
    return fault->message[0] != '\0';
}
