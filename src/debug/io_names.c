#include "debug/io_names.h"

#include "machine/probes.h"
#include "machine/state.h"

#include <stdio.h>

enum { SYSTEM_VIA = 0xfe40, USER_VIA = 0xfe60, ACIA_STATUS = 0xfe08, ACIA_IRQ = 0x80 };

void io_name_register(struct machine *machine, uint16_t address, char *name, size_t size)
{
    static const char *const via_registers[] = {"ORB",   "ORA",   "DDRB", "DDRA", "T1C-L", "T1C-H", "T1L-L", "T1L-H",
                                                "T2C-L", "T2C-H", "SR",   "ACR",  "PCR",   "IFR",   "IER",   "ORA"};
    static const char *const devices[] = {[DEVICE_NONE] = "",
                                          [DEVICE_SERIAL] = "serial",
                                          [DEVICE_ROMSEL] = "ROMSEL",
                                          [DEVICE_ACCCON] = "ACCCON",
                                          [DEVICE_READABLE_ROMSEL] = "ROMSEL",
                                          [DEVICE_FLOPPY] = "disc controller",
                                          [DEVICE_ADC] = "ADC",
                                          [DEVICE_FLOPPY_LATCH] = "drive control"};
    enum device device = machine_device_at(machine, address);
    if (device == DEVICE_SYSTEM_VIA || device == DEVICE_USER_VIA)
        snprintf(name, size, "%s VIA %s", device == DEVICE_USER_VIA ? "user" : "system", via_registers[address & 15]);
    else if (device != DEVICE_VIDEO)
        snprintf(name, size, "%s", devices[device]);
    else if (video_is_ula((uint8_t)address))
        snprintf(name, size, "%s", address & 1 ? "palette" : "ULA control");
    else if (address & 1)
        snprintf(name, size, "CRTC R%u", machine_state(machine)->video.crtc.selected);
    else
        snprintf(name, size, "CRTC select");
}

uint8_t io_name_irq(const struct machine *machine, char *name, size_t size)
{
    static const struct {
        uint16_t via;
        uint8_t flag;
        const char *name;
    } sources[] = {
        {SYSTEM_VIA, 0x02, "vertical sync"},
        {USER_VIA, 0x40, "user VIA timer 1"},
        {USER_VIA, 0x20, "user VIA timer 2"},
        {SYSTEM_VIA, 0x40, "system VIA timer 1"},
        {SYSTEM_VIA, 0x20, "system VIA timer 2"},
        {SYSTEM_VIA, 0x01, "keyboard"},
        {SYSTEM_VIA, 0x10, "ADC"},
        {SYSTEM_VIA, 0x0c, "system VIA"},
        {USER_VIA, 0x02, "printer"},
        {USER_VIA, 0x1d, "user VIA"},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        uint8_t flags = machine_peek(machine, sources[i].via + VIA_IFR) &
                        machine_peek(machine, sources[i].via + VIA_IER) & INT8_MAX;
        if (flags & sources[i].flag) {
            snprintf(name, size, "%s", sources[i].name);
            return flags;
        }
    }
    snprintf(name, size, "%s", machine_peek(machine, ACIA_STATUS) & ACIA_IRQ ? "serial" : "");
    return 0;
}
