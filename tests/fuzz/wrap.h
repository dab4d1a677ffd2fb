/* Defines wrapped_NAME, to which the linker's --wrap sends each call of NAME, and declares real_NAME. */
#ifndef PITWALL_TESTS_FUZZ_WRAP_H
#define PITWALL_TESTS_FUZZ_WRAP_H

#define WRAP(type, name, parameters)                                                                                   \
    type real_##name parameters __asm__("__real_" #name);                                                              \
    type wrapped_##name parameters __asm__("__wrap_" #name);                                                           \
    type wrapped_##name parameters
#endif
