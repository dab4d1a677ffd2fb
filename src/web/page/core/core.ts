// The core: the installed API under its C names, and ways to read what its calls point to.
import { type Exports, type Imports, layouts, type Structs, signatures } from "../../generated/api.ts";
import { CoreError, Marshal, type Pointer, type RawExports, type Signature } from "./marshal.ts";

export * from "../../generated/api.ts";
export { CoreError, decode, NULL, type Pointer } from "./marshal.ts";
export type Machine = Pointer<"pw_machine">;
export type Image = Pointer<"pw_image">;
export type Lap = Pointer<"pw_lap">;

const marshal = new Marshal(layouts);
export const c = {} as Exports;

export async function loadCore(wasm: BufferSource, imports: Imports): Promise<void> {
  const module = await WebAssembly.compile(wasm);
  const env = Object.fromEntries(
    Object.entries(imports).map(([name, call]) => [name, marshal.wrapImport(call, signatures[name] as Signature)]),
  );
  // The C library links a few system calls, for the message of a failed assertion.
  const NOT_SUPPORTED = 52;
  const system = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED]));
  const { exports } = await WebAssembly.instantiate(module, { env, wasi_snapshot_preview1: system });
  marshal.raw = exports as unknown as RawExports;
  marshal.raw._initialize();
  for (const [name, signature] of Object.entries(signatures))
    if (name in exports) Object.assign(c, { [name]: marshal.wrapExport(exports[name] as never, signature) });
}

/** It lasts only until the next call into the core. */
export const viewBytes = (address: number, size: number) => marshal.bytes(address, size);

export function readStruct<Name extends keyof Structs>(name: Name, address: Pointer<Name>, index = 0): Structs[Name] {
  const type = { struct: name };
  return marshal.read(type, address + index * marshal.sizeOf(type)) as Structs[Name];
}

export function readStructs<Name extends keyof Structs>(
  name: Name,
  address: Pointer<Name>,
  count: number,
): Structs[Name][] {
  return Array.from({ length: address ? count : 0 }, (_, index) => readStruct(name, address, index));
}

/** Up to a NULL, or `count` of them. */
export function readTexts(address: Pointer<"char *">, count = Infinity): string[] {
  const texts: string[] = [];
  for (let at: number = address; address && texts.length < count; at += marshal.sizeOf("text")) {
    const text = marshal.read("text", at) as string | null;
    if (text === null) break;
    texts.push(text);
  }
  return texts;
}

/** Gives what `use` makes of something that a call has handed over, and releases that. */
export function consume<Handle extends number, Result>(
  handle: Handle,
  use: (handle: Handle) => Result,
  release: (handle: Handle) => void = c.pw_free,
): Result {
  try {
    return use(handle);
  } finally {
    release(handle);
  }
}

export const takeBytes = ({ result, size }: { result: number; size: number }) =>
  consume(result, () => viewBytes(result, size).slice());

export const takeStructs = <Name extends keyof Structs>(name: Name, found: { result: Pointer<Name>; count: number }) =>
  consume(found.result, () => readStructs(name, found.result, found.count));

/** Lends `use` room for a call to fill. */
export function withRoom<Target extends string, Result>(
  target: Target,
  count: number,
  use: (room: Pointer<Target>) => Result,
): Result {
  const size = layouts[target]?.size ?? Number(/\d+/.exec(target)) / 8;
  return consume(marshal.allocate(size * count) as Pointer<Target>, use);
}

export function withTexts<Result>(texts: string[], use: (list: Pointer<"char *">) => Result): Result {
  const held = [marshal.allocate(texts.length * marshal.sizeOf("text"))];
  const list = held[0] as Pointer<"char *">;
  try {
    marshal.write({ array: "text", length: texts.length }, list, texts, held);
    return use(list);
  } finally {
    for (const address of held) c.pw_free(address);
  }
}

export const withImage = <Result>(image: Image, use: (image: Image) => Result) => consume(image, use, c.pw_image_free);

export function imageBytes(image: Image): Uint8Array {
  const { result, size } = c.pw_image_bytes(image);
  return viewBytes(result, size).slice();
}

/** What the call gives, or else the core's refusal. */
export function attempt<Result>(call: () => Result): Result | CoreError {
  try {
    return call();
  } catch (error) {
    if (error instanceof CoreError) return error;
    throw error;
  }
}
