// host.h's text and encodings, each by its usual library.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import CRC32 from "crc-32";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { deflate, Inflate } from "pako";
import { CoreError, c, type Imports, PW_ERROR_FORMAT, PW_ERROR_LIMIT } from "../core/core.ts";

const crc32 = (bytes: Uint8Array) => CRC32.buf(bytes) >>> 0;
const tooLarge = (limit: number) =>
  new CoreError(PW_ERROR_LIMIT, `too large when unpacked; the limit is ${limit >>> 20} MiB`);
const damagedZip = (cause: string) => new CoreError(PW_ERROR_FORMAT, `damaged or truncated zip file (${cause})`);

function inflate(packed: Uint8Array, limit: number, take: (bytes: Uint8Array) => void): void {
  const stream = new Inflate();
  let total = 0;
  let status: number | undefined;
  stream.onData = (chunk) => {
    total += (chunk as Uint8Array).length;
    if (total > limit) throw tooLarge(limit);
    take(chunk as Uint8Array);
  };
  const noteEnd = stream.onEnd.bind(stream);
  stream.onEnd = (ending) => {
    status = ending;
    noteEnd(ending);
  };
  stream.push(packed);
  if (status === undefined) throw new CoreError(PW_ERROR_FORMAT, "truncated: the compressed data stops short");
  if (status) throw new CoreError(PW_ERROR_FORMAT, `damaged compressed data: ${stream.msg}`);
}

function unzip(zip: Uint8Array, filter: (entry: UnzipFileInfo) => boolean, cause: string): Uint8Array[] {
  try {
    return Object.values(unzipSync(zip, { filter }));
  } catch {
    throw damagedZip(cause);
  }
}

export function listZip(zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzip(zip, (entry) => entries.push({ ...entry, name: entry.name.replaceAll("\\", "/") }) < 0, "its index is missing");
  return entries;
}

/** fflate passes over an entry's flags and checksum, which are in the index at the zip's end. */
function indexRecord(zip: Uint8Array, fromLast: number): { isEncrypted: boolean; crc: number } {
  const [SIGNATURE, RECORD_SIZE, FLAGS, CRC] = [0x02014b50, 46, 8, 16];
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  for (let at = zip.length - RECORD_SIZE, left = fromLast; at >= 0; at--)
    if (view.getUint32(at, true) === SIGNATURE && left-- === 0)
      return { isEncrypted: (view.getUint8(at + FLAGS) & 1) !== 0, crc: view.getUint32(at + CRC, true) };
  throw damagedZip("a bad index");
}

export function readZip(zip: Uint8Array, place: number, limit: number): Uint8Array {
  const [STORED, DEFLATED] = [0, 8];
  const entries = listZip(zip);
  const { compression, originalSize } = entries[place] as UnzipFileInfo;
  const { isEncrypted, crc } = indexRecord(zip, entries.length - 1 - place);
  if (isEncrypted) throw new CoreError(PW_ERROR_FORMAT, "it needs a password; unzip it first");
  if (compression !== STORED && compression !== DEFLATED)
    throw new CoreError(
      PW_ERROR_FORMAT,
      `it is compressed by an unusual method, number ${compression}; unzip it first`,
    );
  if (originalSize > limit) throw tooLarge(limit);
  let index = 0;
  const [bytes] = unzip(zip, () => index++ === place, "bad data");
  if (!bytes || crc32(bytes) !== crc) throw damagedZip("bad data");
  return bytes;
}

export const encodings = {
  host_valid_utf8: (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes),
  host_crc32: crc32,
  host_sha256: (bytes) => bytesToHex(sha256(bytes)),
  host_deflate: (bytes, packed) => c.web_append(packed, deflate(bytes)),
  host_inflate(packed, limit, bytes) {
    inflate(packed, limit, (chunk) => c.web_append(bytes, chunk));
    return true;
  },
  host_zip_list: (zip, take) => listZip(zip).every(({ name }, place) => take(name, place)),
  host_zip_read(zip, place, limit, contents) {
    c.web_append(contents, readZip(zip, place, limit));
    return true;
  },
  // The dialect of inih, which the program uses. npm's parsers would cut a profile's values at each ; and #.
  host_parse_ini(text, take) {
    let section = "";
    return text.split("\n").every((whole) => {
      const line = whole.replace(/^\s*[;#].*|\s;.*/, "").trim();
      const [, heading] = /^\[(.*?)\]/.exec(line) ?? [];
      const [, name, value = ""] = /^(?!\[)(.*?)\s*[=:]\s*(.*)$/s.exec(line) ?? [];
      section = heading ?? section;
      return !line || heading !== undefined || (name !== undefined && take(section, name, value));
    });
  },
} satisfies Partial<Imports>;
