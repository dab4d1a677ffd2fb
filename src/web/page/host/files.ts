// host.h's files. There is one folder: what has been opened in this tab, and the outputs in the library.
import { CoreError, c, type Imports, type Pointer, PW_ERROR_FILE, PW_ERROR_LIMIT } from "../core/core.ts";
import { baseName } from "../format.ts";
import { bytesAtHand, entriesOf, keep } from "../store/library.ts";

const STREAM_LIMIT = 128 << 20;
/** A stream is stored whole each time, so less often as it grows. */
const [STREAM_REST_MS, BYTES_A_RESTING_MS] = [1000, 20_000];
const PROFILES = "profile";

interface Stream {
  path: string;
  chunks: Uint8Array[];
  size: number;
  timer?: number;
}

const opened = new Map<string, Uint8Array>();
const guards = new Map<number, Map<string, string>>();
const streams = new Map<number, Stream>();
let lastHandle = 0;

/** Lets the monitor's commands name it. */
export const offerFile = (name: string, bytes: Uint8Array) => opened.set(name, bytes);

const find = (path: string) =>
  path.startsWith(`${PROFILES}/`)
    ? bytesAtHand(path)
    : (opened.get(baseName(path)) ?? bytesAtHand(`output/${baseName(path)}`));

function write(path: string, bytes: Uint8Array): void {
  const name = baseName(path);
  keep({ kind: "output", key: `output/${name}`, name }, bytes);
}

function mayWrite(guard: number, path: string): true {
  const name = baseName(path);
  const isOpen = [...streams.values()].some((stream) => baseName(stream.path) === name);
  const role = isOpen
    ? "already being written"
    : opened.has(name)
      ? "a file that you opened"
      : guards.get(guard)?.get(path);
  if (role) throw new CoreError(PW_ERROR_FILE, `${path}: this is ${role}, so nothing was written; choose another name`);
  return true;
}

function settle(stream: Stream): void {
  const whole = new Uint8Array(stream.chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of stream.chunks.splice(0, Infinity, whole)) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  clearTimeout(stream.timer);
  stream.timer = undefined;
  write(stream.path, whole);
}

export const files = {
  host_files_new() {
    guards.set(++lastHandle, new Map());
    return lastHandle as Pointer<"host_files">;
  },
  host_files_free: (guard) => guards.delete(guard),
  host_protect: (guard, path, role) => guards.get(guard)?.set(path, role),
  host_may_write: mayWrite,
  host_read_file(path, limit, contents) {
    const bytes = find(path);
    if (!bytes) throw new CoreError(PW_ERROR_FILE, `${path}: no such file; drop it on the page first`);
    if (bytes.length > limit) throw new CoreError(PW_ERROR_LIMIT, `${path}: too large; the limit is ${limit} bytes`);
    c.web_append(contents, bytes);
    return true;
  },
  host_write_file(guard, path, contents) {
    mayWrite(guard, path);
    write(path, contents.slice());
    return true;
  },
  host_stream_open(guard, path) {
    mayWrite(guard, path);
    streams.set(++lastHandle, { path, chunks: [], size: 0 });
    return lastHandle as Pointer<"host_stream">;
  },
  host_stream_write(handle, bytes) {
    const stream = streams.get(handle) as Stream;
    stream.size += bytes.length;
    if (stream.size <= STREAM_LIMIT) stream.chunks.push(bytes.slice());
    stream.timer ??= window.setTimeout(() => settle(stream), STREAM_REST_MS + stream.size / BYTES_A_RESTING_MS);
  },
  host_stream_flush(handle) {
    const { path, size } = streams.get(handle) as Stream;
    if (size > STREAM_LIMIT)
      throw new CoreError(PW_ERROR_LIMIT, `${path}: a page's files end at ${STREAM_LIMIT >> 20} MiB`);
    return true;
  },
  host_stream_close(handle) {
    const stream = streams.get(handle);
    if (stream) settle(stream);
    streams.delete(handle);
  },
  host_find_file(neighbour, name) {
    const path = neighbour?.startsWith(`${PROFILES}/`) ? `${PROFILES}/${name}` : name;
    return find(path) ? path : null;
  },
  host_list_folder(path, take) {
    const names =
      path === PROFILES ? entriesOf("profile").map(({ name }) => name) : /^\.?\/?$/.test(path) ? opened.keys() : [];
    for (const name of names) take(name, false);
  },
  host_profile_folder: () => PROFILES,
  host_rom_folder: () => "this browser's library",
  host_search_roms(_path, take) {
    entriesOf("rom").every(({ key, name }) => take(name, bytesAtHand(key) ?? new Uint8Array()));
  },
} satisfies Partial<Imports>;
