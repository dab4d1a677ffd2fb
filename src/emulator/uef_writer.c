/* The chunks are those of Thomas Harte's UEF specification, version 0.10. */
#include "emulator/uef_writer.h"

#include <pitwall/types.h>

enum { CHUNK_BYTES = 0x100, CHUNK_FRAMED_BYTES = 0x104, CHUNK_CARRIER = 0x110, CHUNK_GAP = 0x112, CHUNK_BAUD = 0x117 };
enum {
    CARRIER_HZ = 2400,
    GAP_UNITS_PER_SECOND = 2400,
    LONGEST_BLOCK = 0x10000,
    SLOW_BIT_CYCLES = PW_CYCLES_PER_SECOND / 600
};

void uef_writer_free(struct uef_writer *writer)
{
    buffer_free(&writer->block);
}

static void begin_chunk(struct buffer *chunks, uint16_t kind, size_t size)
{
    struct serialiser serialiser = serialiser_saving(chunks);
    serialise_u16(&serialiser, &kind);
    serialise_u32(&serialiser, &(uint32_t){(uint32_t)size});
}

static void put_number(struct buffer *chunks, uint16_t kind, unsigned number)
{
    begin_chunk(chunks, kind, 2);
    buffer_append(chunks, (uint8_t[]){(uint8_t)number, (uint8_t)(number >> 8)}, 2);
}

static void end_block(struct uef_writer *writer, struct buffer *chunks)
{
    struct mc6850_frame frame = writer->frame;
    if (!writer->block.size)
        return;
    bool is_usual = frame.data_bits == 8 && frame.parity == 'N' && frame.stop_bits == 1;
    uint8_t format[] = {frame.data_bits, (uint8_t)frame.parity, frame.stop_bits};
    size_t format_size = is_usual ? 0 : sizeof format;
    begin_chunk(chunks, is_usual ? CHUNK_BYTES : CHUNK_FRAMED_BYTES, format_size + writer->block.size);
    buffer_append(chunks, format, format_size);
    buffer_append(chunks, writer->block.data, writer->block.size);
    buffer_resize(&writer->block, 0);
}

/* In waves. After a rewind or a restore, time may have gone any way; a second is then enough for a reader. */
static unsigned carrier_until(const struct uef_writer *writer, uint64_t now)
{
    uint64_t cycles = now >= writer->carrier_from ? MIN(now - writer->carrier_from, UINT32_MAX) : PW_CYCLES_PER_SECOND;
    uint64_t waves = cycles * CARRIER_HZ / PW_CYCLES_PER_SECOND;
    return (unsigned)MIN(waves, UINT16_MAX);
}

static bool are_alike(struct mc6850_frame a, struct mc6850_frame b)
{
    return a.bit_cycles == b.bit_cycles && a.data_bits == b.data_bits && a.parity == b.parity &&
           a.stop_bits == b.stop_bits;
}

static void take_byte(struct uef_writer *writer, struct mc6850_frame frame, struct buffer *chunks)
{
    unsigned waves = carrier_until(writer, frame.starts_at);
    if (waves || !are_alike(frame, writer->frame) || writer->block.size == LONGEST_BLOCK)
        end_block(writer, chunks);
    unsigned baud = frame.bit_cycles > SLOW_BIT_CYCLES ? 300 : 1200;
    if (baud != writer->baud)
        put_number(chunks, CHUNK_BAUD, writer->baud = baud);
    if (waves)
        put_number(chunks, CHUNK_CARRIER, waves);
    buffer_append_byte(&writer->block, frame.data);
    writer->frame = frame;
    writer->carrier_from = frame.ends_at;
    writer->has_begun = true;
}

void uef_writer_stop(struct uef_writer *writer, uint64_t now, struct buffer *chunks)
{
    if (!writer->has_begun)
        return;
    end_block(writer, chunks);
    unsigned waves = carrier_until(writer, now);
    put_number(chunks, CHUNK_CARRIER, MAX(waves, 1));
    put_number(chunks, CHUNK_GAP, GAP_UNITS_PER_SECOND);
    writer->has_begun = false;
}

/* Acorn's OS ends each block by starting one more byte and then resetting the chip. */
static void drop_unfinished_byte(struct uef_writer *writer, uint64_t now)
{
    struct mc6850_frame *frame = &writer->frame;
    if (writer->block.size && now + (uint64_t)frame->stop_bits * frame->bit_cycles < frame->ends_at) {
        buffer_resize(&writer->block, writer->block.size - 1);
        writer->carrier_from = frame->ends_at = frame->starts_at;
    }
}

void uef_writer_take(struct uef_writer *writer, const struct port_signal *signal, struct buffer *chunks)
{
    if (signal->kind == SIGNAL_TAPE_BYTE) {
        take_byte(writer, signal->frame, chunks);
    } else if (signal->kind == SIGNAL_TAPE_RESET) {
        drop_unfinished_byte(writer, signal->at);
    } else {
        uef_writer_stop(writer, signal->at, chunks);
        writer->carrier_from = signal->at;
    }
}
