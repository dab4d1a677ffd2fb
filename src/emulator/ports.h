/* Where what is printed, sent down the serial line or saved to tape goes. <pitwall/peripherals.h> describes the calls.
 */
#ifndef PITWALL_EMULATOR_PORTS_H
#define PITWALL_EMULATOR_PORTS_H
#include <pitwall/peripherals.h>

struct emulator;
struct ports;

enum { PORT_COUNT = PW_PORT_TAPE + 1 };

struct ports *ports_new(struct emulator *emulator);
void ports_free(struct ports *ports);
bool ports_connect(struct ports *ports, enum pw_port port, pw_port_function *take, void *context,
                   struct pw_error *error);
bool ports_connect_file(struct ports *ports, enum pw_port port, const char *path, struct pw_error *error);
bool ports_flush(struct ports *ports, struct pw_error *error);
/* A machine from a format 1 state has no printer or serial line until something is connected to one. */
void ports_plug_in(struct ports *ports);
#endif
