/* Any bytes as a board file, in any encoding. The last byte picks the options. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 1) check_round_trip(data, size - 1, data[size - 1]);
    return 0;
}
