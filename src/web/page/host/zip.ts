// Zips, by fflate. It passes over what the index says of each file's flags, checksum and place, so that is read here.
import CRC32 from "crc-32";
import { inflateSync, type UnzipFileInfo, unzipSync } from "fflate";
import { CoreError, c, type Imports, PW_ERROR_FORMAT, PW_ERROR_LIMIT } from "../core/core.ts";

export interface Zipped extends UnzipFileInfo {
  isEncrypted: boolean;
  crc: number;
  headerAt: number;
}

export const crc32 = (bytes: Uint8Array) => CRC32.buf(bytes) >>> 0;
export const tooLarge = (limit: number) =>
  new CoreError(PW_ERROR_LIMIT, `too large when unpacked; the limit is ${limit >>> 20} MiB`);
const damaged = (cause: string) => new CoreError(PW_ERROR_FORMAT, `damaged or truncated zip file (${cause})`);
const fieldsOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

export function listZip(zip: Uint8Array): Zipped[] {
  const [SIGNATURE, RECORD_SIZE, FLAGS, CRC, HEADER_AT] = [0x02014b50, 46, 8, 16, 42];
  const files: UnzipFileInfo[] = [];
  try {
    unzipSync(zip, { filter: (file) => files.push(file) < 0 });
  } catch {
    throw damaged("its index is missing");
  }
  const fields = fieldsOf(zip);
  let at = zip.length;
  const withRecord = (file: UnzipFileInfo): Zipped => {
    at -= RECORD_SIZE;
    while (at >= 0 && fields.getUint32(at, true) !== SIGNATURE) at--;
    if (at < 0) throw damaged("a bad index");
    return {
      ...file,
      name: file.name.replaceAll("\\", "/"),
      isEncrypted: (fields.getUint8(at + FLAGS) & 1) !== 0,
      crc: fields.getUint32(at + CRC, true),
      headerAt: fields.getUint32(at + HEADER_AT, true),
    };
  };
  return files.reverse().map(withRecord).reverse();
}

function packedBytes(zip: Uint8Array, { headerAt, size }: Zipped): Uint8Array {
  const [NAME_SIZE, EXTRA_SIZE, HEADER_SIZE] = [26, 28, 30];
  const header = fieldsOf(zip.subarray(headerAt));
  const start = headerAt + HEADER_SIZE + header.getUint16(NAME_SIZE, true) + header.getUint16(EXTRA_SIZE, true);
  return zip.subarray(start, start + size);
}

export function readZip(zip: Uint8Array, file: Zipped, limit: number): Uint8Array {
  const [STORED, DEFLATED] = [0, 8];
  const { compression, originalSize, isEncrypted, crc } = file;
  if (isEncrypted) throw new CoreError(PW_ERROR_FORMAT, "it needs a password; unzip it first");
  if (compression !== STORED && compression !== DEFLATED)
    throw new CoreError(
      PW_ERROR_FORMAT,
      `it is compressed by an unusual method, number ${compression}; unzip it first`,
    );
  if (originalSize > limit) throw tooLarge(limit);
  let bytes: Uint8Array;
  try {
    const packed = packedBytes(zip, file);
    bytes = compression === STORED ? packed.slice() : inflateSync(packed, { out: new Uint8Array(originalSize) });
  } catch {
    throw damaged("bad data");
  }
  if (crc32(bytes) !== crc) throw damaged("bad data");
  return bytes;
}

/** The core lists a zip, and then reads from that one. */
let listed: Zipped[] = [];

export const zips = {
  host_zip_list(zip, take) {
    listed = listZip(zip);
    return listed.every(({ name }, place) => take(name, place));
  },
  host_zip_read(zip, place, limit, contents) {
    c.web_append(contents, readZip(zip, listed[place] as Zipped, limit));
    return true;
  },
} satisfies Partial<Imports>;
