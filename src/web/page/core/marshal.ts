// Carries values between JavaScript and the core's memory, by the descriptions that builder/bindings.ts writes.

export type Pointer<Target extends string> = number & { readonly target: Target };
export const NULL = 0 as never;

type Scalar = "bool" | "u8" | "u16" | "i32" | "u32" | "u64" | "i64" | "bigU64" | "bigI64" | "f32" | "f64";
export type Type =
  | Scalar
  | "void"
  | "text"
  | "ownedText"
  | "bytes"
  | { chars: number }
  | { array: Type; length: number }
  | { struct: string }
  | { pointer: string };

export interface Layout {
  size: number;
  fields: [name: string, offset: number, type: Type][];
}

export interface Parameter {
  name: string;
  how: "value" | "reference" | "bytes" | "out" | "callback" | "error";
  type: Type;
  signature?: Signature;
}

export interface Signature {
  result: Type;
  parameters: Parameter[];
}

/** A struct pw_error. Calls into the core throw it, and the host throws it to fail a call from the core. */
export class CoreError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

type Raw = number | bigint;
type Callable = (...values: never[]) => unknown;
export interface RawExports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  malloc(size: number): number;
  pw_free(address: number): void;
  _initialize(): void;
}

const ERROR: Type = { struct: "pw_error" };
const ACCESS = {
  bool: "Uint8",
  u8: "Uint8",
  u16: "Uint16",
  i32: "Int32",
  u32: "Uint32",
  f32: "Float32",
  f64: "Float64",
  u64: "BigUint64",
  bigU64: "BigUint64",
  i64: "BigInt64",
  bigI64: "BigInt64",
} as const;
const SIZES = { Uint8: 1, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8, BigUint64: 8, BigInt64: 8 };
const accessFor = (type: Type) => ACCESS[type as Scalar] ?? "Uint32";
const isStruct = (type: Type): type is { struct: string } => typeof type === "object" && "struct" in type;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes that are not UTF-8 become replacement characters. */
export const decode = (bytes: Uint8Array) => decoder.decode(bytes);

export class Marshal {
  raw!: RawExports;
  private cached = new DataView(new ArrayBuffer(0) as ArrayBufferLike);
  private cachedBytes = new Uint8Array();

  constructor(private readonly layouts: Record<string, Layout>) {}

  private get view(): DataView {
    if (this.cached.buffer !== this.whole.buffer) this.cached = new DataView(this.whole.buffer);
    return this.cached;
  }

  /** Memory that grows leaves its old views empty. */
  private get whole(): Uint8Array<ArrayBuffer> {
    if (!this.cachedBytes.length) this.cachedBytes = new Uint8Array(this.raw.memory.buffer);
    return this.cachedBytes;
  }

  /** A window on the core's memory, which lasts only until the next call into it. */
  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.whole.buffer, address >>> 0, size);
  }

  sizeOf(type: Type): number {
    if (isStruct(type)) return (this.layouts[type.struct] as Layout).size;
    return SIZES[accessFor(type)];
  }

  /** Zeroed. */
  allocate(size: number): number {
    const address = this.raw.malloc(size || 1) >>> 0;
    if (!address) throw new Error("there is no memory left");
    this.whole.fill(0, address, address + size);
    return address;
  }

  private copyIn(bytes: Uint8Array, held: number[]): number {
    // Allocating may move the memory that they lie in.
    const safe = bytes.buffer === this.whole.buffer ? bytes.slice() : bytes;
    const address = this.allocate(safe.length + 1);
    this.bytes(address, safe.length).set(safe);
    held.push(address);
    return address;
  }

  private copyTextIn(text: string, held: number[]): number {
    const MOST_BYTES_A_UNIT = 3;
    const most = MOST_BYTES_A_UNIT * text.length;
    const address = this.allocate(most + 1);
    encoder.encodeInto(text, this.bytes(address, most));
    held.push(address);
    return address;
  }

  private textAt(address: number): string {
    const start = address >>> 0;
    return decode(this.bytes(start, this.whole.indexOf(0, start) - start));
  }

  read(type: Type, address: number): unknown {
    if (typeof type === "string" || "pointer" in type)
      return this.lift(type, this.view[`get${accessFor(type)}`](address, true));
    if ("chars" in type) return this.textAt(address);
    if ("array" in type)
      return Array.from({ length: type.length }, (_, i) =>
        this.read(type.array, address + i * this.sizeOf(type.array)),
      );
    const value: Record<string, unknown> = {};
    for (const [name, offset, field] of (this.layouts[type.struct] as Layout).fields)
      value[name] = this.read(field, address + offset);
    return value;
  }

  /** Over zeros, so what is left out is zero. `held` takes what must be freed afterwards. */
  write(type: Type, address: number, value: unknown, held: number[]): void {
    if (value === undefined) return;
    if (typeof type === "string" || "pointer" in type) {
      const raw = this.lower(type, value, held);
      this.view[`set${accessFor(type)}`](address, raw as never, true);
    } else if ("chars" in type) {
      const room = this.bytes(address, type.chars).fill(0);
      encoder.encodeInto(value as string, room.subarray(0, -1));
    } else if ("array" in type) {
      for (let i = 0; i < type.length; i++)
        this.write(type.array, address + i * this.sizeOf(type.array), (value as unknown[])[i], held);
    } else {
      for (const [name, offset, field] of (this.layouts[type.struct] as Layout).fields)
        this.write(field, address + offset, (value as Record<string, unknown>)[name], held);
    }
  }

  /** From what WebAssembly passes. */
  private lift(type: Type, raw: Raw): unknown {
    if (type === "bool") return raw !== 0;
    if (type === "bigU64") return BigInt.asUintN(64, raw as bigint);
    if (type === "u64" || type === "i64") {
      if (!Number.isSafeInteger(Number(raw))) throw new RangeError(`${raw} is too large`);
      return Number(raw);
    }
    if (typeof raw === "bigint" || type === "void") return raw;
    if (type === "bytes") return this.bytes(this.view.getUint32(raw, true), this.view.getUint32(raw + 4, true));
    if (type === "text" || type === "ownedText") {
      const text = raw ? this.textAt(raw) : null;
      if (type === "ownedText") this.raw.pw_free(raw);
      return text;
    }
    return isStruct(type) ? this.read(type, raw) : type === "u32" || typeof type === "object" ? raw >>> 0 : raw;
  }

  /** To what WebAssembly passes. */
  private lower(type: Type, value: unknown, held: number[]): Raw {
    if (value === null || type === "void") return 0;
    if (type === "u64" || type === "i64") return BigInt(Math.round(value as number));
    if (type === "text" || type === "ownedText") return this.copyTextIn(value as string, type === "text" ? held : []);
    if (type === "bytes") {
      const size = (value as Uint8Array).length;
      return this.copyIn(new Uint8Array(Uint32Array.of(this.copyIn(value as Uint8Array, held), size).buffer), held);
    }
    if (!isStruct(type)) return typeof value === "bigint" ? value : Number(value);
    const address = this.room(type, held);
    this.write(type, address, value, held);
    return address;
  }

  private room(type: Type, held: number[]): number {
    held.push(this.allocate(this.sizeOf(type)));
    return held.at(-1) as number;
  }

  /** A C function as a JavaScript one. Results that it gives through pointers come back beside `result`. */
  wrapExport(call: (...raw: Raw[]) => Raw, { result, parameters }: Signature): (...values: unknown[]) => unknown {
    return (...values) => {
      const held: number[] = [];
      try {
        const raw: Raw[] = isStruct(result) ? [this.room(result, held)] : [];
        const outs: [Parameter, number][] = [];
        let error = 0;
        for (const parameter of parameters) {
          const { how, type } = parameter;
          if (how === "error") error = this.room(ERROR, held);
          if (how === "out") outs.push([parameter, this.room(type, held)]);
          if (how === "error" || how === "out") raw.push(held.at(-1) as number);
          else if (how === "bytes") {
            const size = (values[0] as Uint8Array).length;
            raw.push(this.copyIn(values.shift() as Uint8Array, held), size);
          } else raw.push(this.lower(type, values.shift(), held));
        }
        const returned = call(...raw);
        if (error && this.view.getInt32(error, true)) {
          const { code, message } = this.read(ERROR, error) as CoreError;
          throw new CoreError(code, message);
        }
        const value = this.lift(result, isStruct(result) ? (raw[0] as number) : returned);
        if (!outs.length) return value;
        return Object.fromEntries([
          ["result", value],
          ...outs.map(([{ name, type }, at]) => [name, this.read(type, at)]),
        ]);
      } finally {
        for (const address of held) this.raw.pw_free(address);
      }
    };
  }

  /** A JavaScript function as a C one. The bytes that it is given last only until its first call into the core. */
  wrapImport(call: Callable, { result, parameters }: Signature): (...raw: Raw[]) => Raw {
    return (...raw) => {
      const values: unknown[] = [];
      let error: number | undefined;
      for (const { how, type, signature } of parameters) {
        const next = raw.shift() as number;
        if (how === "error") error = next;
        else if (!signature) values.push(this.lift(type, next));
        else
          values.push(this.wrapExport(this.raw.__indirect_function_table.get(next), signature).bind(null, raw.shift()));
      }
      try {
        return this.lower(result, call(...(values as never[])), []);
      } catch (thrown) {
        if (error === undefined || !(thrown instanceof CoreError)) throw thrown;
        if (error) this.write(ERROR, error, thrown, []);
        return 0;
      }
    };
  }
}
