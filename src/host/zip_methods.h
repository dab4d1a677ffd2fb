/* The ways of packing a zip's files that minizip lacks. */
#ifndef PITWALL_HOST_ZIP_METHODS_H
#define PITWALL_HOST_ZIP_METHODS_H
#include "base/buffer.h"

/* Fills as much of `to` as it can. The file's CRC is what shows whether all went well. */
typedef void zip_unpacker(struct bytes from, uint8_t *to, size_t size);
/* By the method's number, or NULL. */
zip_unpacker *zip_unpacker_for(unsigned long method);
#endif
