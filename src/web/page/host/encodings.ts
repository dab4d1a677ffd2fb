// host.h's text and encodings, each by its usual library.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { deflate, Inflate } from "pako";
import { CoreError, c, decode, type Imports, PW_ERROR_FORMAT } from "../core/core.ts";
import { crc32, tooLarge } from "./zip.ts";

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

export const encodings = {
  host_valid_utf8: decode,
  host_crc32: crc32,
  host_sha256: (bytes) => bytesToHex(sha256(bytes)),
  // A game is saved while it is being driven.
  host_deflate: (bytes, packed) => c.web_append(packed, deflate(bytes, { level: 1 })),
  host_inflate(packed, limit, bytes) {
    inflate(packed.slice(), limit, (chunk) => c.web_append(bytes, chunk));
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
