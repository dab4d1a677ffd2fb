// Writes the page's view of the C headers, from clang's own reading of them: every constant, struct and function, typed.
// So a changed header is a type error in the page, and a function that the core newly imports is one that the host lacks.
import { execFileSync } from "node:child_process";
import type { Layout, Parameter, Signature, Type } from "../page/core/marshal.ts";

interface Node {
  kind: string;
  name?: string;
  value?: string;
  type?: { qualType: string };
  completeDefinition?: boolean;
  inner?: Node[];
}

const SCALARS: Record<string, Type> = {
  void: "void",
  bool: "bool",
  _Bool: "bool",
  char: "u8",
  uint8_t: "u8",
  uint16_t: "u16",
  int: "i32",
  "unsigned int": "u32",
  uint32_t: "u32",
  size_t: "u32",
  uint64_t: "u64",
  int64_t: "i64",
  float: "f32",
  double: "f64",
};
const SIZES: Record<string, number> = { bool: 1, u8: 1, u16: 2, u64: 8, i64: 8, bigU64: 8, bigI64: 8, f64: 8 };
// These need all 64 bits, and so are bigints. The rest are numbers, and reading one that does not fit throws.
const WIDE =
  /^(pw_(hash|game_id|image_id|take_undone|disc_with_unsaved)|pw_disc\.\w+|pw_lap_summary\.id|\w+\.condition|\w+\.value)$/;

const layouts = new Map<string, Layout & { alignment: number }>();
const callbacks = new Map<string, string>();

function typeOf(c: string, place: string): Type {
  if (c.includes("(*)")) return { pointer: c };
  const [, element, length] = /^(.*?) ?\[(\d+)\]$/.exec(c) ?? [];
  if (element)
    return element === "char" ? { chars: Number(length) } : { array: typeOf(element, place), length: Number(length) };
  if (c === "const char *") return "text";
  if (c === "char *") return "ownedText";
  const bare = c.replace(/\bconst\b ?/g, "");
  if (bare.endsWith("*")) return { pointer: bare.slice(0, -1).trim().replace("struct ", "") };
  if (bare === "struct bytes") return "bytes";
  if (bare.startsWith("struct ")) return { struct: bare.slice("struct ".length) };
  const scalar = bare.startsWith("enum ") ? "i32" : bare === "int16_t" ? "u16" : SCALARS[bare];
  if (!scalar) throw new Error(`${place}: no rule for the type ${c}`);
  return WIDE.test(place) && scalar === "u64" ? "bigU64" : WIDE.test(place) && scalar === "i64" ? "bigI64" : scalar;
}

function measure(type: Type): { size: number; alignment: number } {
  if (typeof type === "string" || "pointer" in type) {
    const size = SIZES[String(type)] ?? 4;
    return { size, alignment: size };
  }
  if ("chars" in type) return { size: type.chars, alignment: 1 };
  if ("array" in type) return { ...measure(type.array), size: measure(type.array).size * type.length };
  return layouts.get(type.struct) as Layout & { alignment: number };
}

function addStruct({ name = "", inner = [] }: Node): void {
  const layout = { size: 0, alignment: 1, fields: [] as Layout["fields"] };
  const alignTo = (alignment: number) => Math.ceil(layout.size / alignment) * alignment;
  for (const member of inner) {
    if (member.kind === "RecordDecl" && member.completeDefinition) addStruct(member);
    if (member.kind !== "FieldDecl" || !member.name || !member.type) continue;
    const type = typeOf(member.type.qualType, `${name}.${member.name}`);
    const { size, alignment } = measure(type);
    layout.fields.push([member.name, alignTo(alignment), type]);
    layout.size = alignTo(alignment) + size;
    layout.alignment = Math.max(layout.alignment, alignment);
  }
  layouts.set(name, { ...layout, size: alignTo(layout.alignment) });
}

/** Its parameters go by the headers' habits: bytes with their size, a function with its context, results, an error. */
function signatureOf(name: string, c: string, names: string[]): Signature {
  const [, result = "", list = ""] = /^(.*?) ?\((.*)\)$/.exec(c) ?? [];
  const types = list === "void" ? [] : list.split(", ");
  const parameters: Parameter[] = [];
  for (let i = 0; i < types.length; i++) {
    const [own = "", next] = types.slice(i);
    const label = names[i] ?? `argument${i}`;
    const type = typeOf(own, `${name}.${label}`);
    const target = typeof type === "object" && "pointer" in type ? type.pointer : "";
    const callback = callbacks.get(target);
    const isConst = own.startsWith("const ");
    const isPlain = layouts.has(target) || (target in SCALARS && target !== "void" && target !== "uint8_t");
    const pointee = () => typeOf(own.replace(/ ?\*$/, ""), `${name}.${label}`);
    if (target === "pw_error") parameters.push({ name: label, how: "error", type });
    else if (callback)
      parameters.push({ name: label, how: "callback", type, signature: signatureOf(target, callback, []) });
    else if (own === "const uint8_t *" && next === "size_t") parameters.push({ name: label, how: "bytes", type });
    else if (own === "const char **" && !layouts.has(target))
      parameters.push({ name: label, how: "out", type: "text" });
    else if (isPlain && next !== "size_t")
      parameters.push({ name: label, how: isConst ? "reference" : "out", type: pointee() });
    else parameters.push({ name: label, how: "value", type });
    if (callback || parameters.at(-1)?.how === "bytes") i++;
  }
  return { result: typeOf(result, name), parameters };
}

function spell(type: Type, given = false): string {
  if (type === "void") return "void";
  if (type === "bool") return "boolean";
  if (type === "bytes") return "Uint8Array";
  if (type === "text" || type === "ownedText") return "string | null";
  if (typeof type === "string") return type.startsWith("big") ? "bigint" : "number";
  if ("chars" in type) return "string";
  if ("array" in type) return `(${spell(type.array)})[]`;
  if ("struct" in type) return given ? `Partial<${type.struct}>` : type.struct;
  return type.pointer === "void" ? "number" : `Pointer<"${type.pointer}">`;
}

function spellFunction({ result, parameters }: Signature, skipped = 0, isImport = false): string {
  const taken = parameters.slice(skipped).flatMap(({ name, how, type, signature }) => {
    if (how === "out" || how === "error") return [];
    if (signature) return `${name}: ${spellFunction(signature, 1)}`;
    if (isImport && type === "text") return `${name}: string`;
    return `${name}: ${how === "bytes" ? "Uint8Array" : spell(type, true)}${how === "reference" ? " | null" : ""}`;
  });
  const outs = parameters.filter(({ how }) => how === "out").map(({ name, type }) => `${name}: ${spell(type)}`);
  return `(${taken.join(", ")}) => ${outs.length ? `{ result: ${spell(result)}; ${outs.join("; ")} }` : spell(result)}`;
}

function constantsOf(node: Node): [string, number][] {
  const valueIn = (part?: Node): string | undefined =>
    part?.kind === "ConstantExpr" ? part.value : part && valueIn(part.inner?.[0]);
  let value = -1;
  const constants = (node.inner ?? []).filter(
    ({ kind, name }) => kind === "EnumConstantDecl" && name?.startsWith("PW_"),
  );
  return constants.map((constant) => {
    value = Number(valueIn(constant.inner?.[0]) ?? value + 1);
    return [constant.name as string, value];
  });
}

/** `clang` is the compiler and its flags. Returns a TypeScript module, which imports Pointer from `marshalPath`. */
export function writeBindings(clang: string[], wasm: WebAssembly.Module, marshalPath: string): string {
  const compile = (code: string, ...flags: string[]) =>
    execFileSync(clang[0] as string, [...clang.slice(1), "-fsyntax-only", ...flags, "-xc", "-"], {
      input: `#include "web/glue.h"\n${code}`,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  const unit: Node = JSON.parse(compile("", "-Xclang", "-ast-dump=json"));
  const exported = new Set(WebAssembly.Module.exports(wasm).map(({ name }) => name));
  const imported = new Set(
    WebAssembly.Module.imports(wasm).flatMap(({ module, name }) => (module === "env" ? name : [])),
  );
  const lines = [
    `// Made by builder/bindings.ts.`,
    `import type { Layout, Pointer, Signature } from "${marshalPath}";`,
  ];
  const signatures: Record<string, Signature> = {};
  // What is worked out here, the compiler then confirms.
  const proofs: string[] = [];

  for (const node of unit.inner ?? []) {
    const { kind, name = "", type } = node;
    for (const [constant, value] of kind === "EnumDecl" ? constantsOf(node) : []) {
      lines.push(`export const ${constant} = ${value};`);
      proofs.push(`${constant} == ${value}`);
    }
    if (kind === "RecordDecl" && node.completeDefinition && name.startsWith("pw_")) addStruct(node);
    if (kind === "TypedefDecl" && name.endsWith("_function") && type) callbacks.set(name, type.qualType);
    if (
      kind === "FunctionDecl" &&
      type &&
      /^(pw|web|host|page)_/.test(name) &&
      (exported.has(name) || imported.has(name))
    ) {
      const names = (node.inner ?? [])
        .filter((part) => part.kind === "ParmVarDecl")
        .map((part) => part.name ?? "unnamed");
      signatures[name] = signatureOf(name, type.qualType, names);
    }
  }
  const strangers = [...imported].filter((name) => !signatures[name]);
  if (strangers.length) throw new Error(`the core calls what nothing defines: ${strangers.join(", ")}`);

  for (const [name, { size, fields }] of layouts) {
    lines.push(
      `export interface ${name} { ${fields.map(([field, , type]) => `${field}: ${spell(type)}`).join("; ")} }`,
    );
    proofs.push(
      `sizeof(struct ${name}) == ${size}`,
      ...fields.map(([field, at]) => `offsetof(struct ${name}, ${field}) == ${at}`),
    );
  }
  compile(proofs.map((proof) => `_Static_assert(${proof}, "the page has this wrong");`).join("\n"));

  const members = (names: Set<string>) =>
    Object.entries(signatures).flatMap(([name, signature]) =>
      names.has(name) ? `  ${name}: ${spellFunction(signature, 0, names === imported)};` : [],
    );
  return [
    ...lines,
    `export interface Structs { ${[...layouts.keys()].map((name) => `${name}: ${name}`).join("; ")} }`,
    "export interface Exports {",
    ...members(exported),
    "}",
    "export interface Imports {",
    ...members(imported),
    "}",
    `export const layouts: Record<string, Layout> = ${JSON.stringify(Object.fromEntries(layouts), (key, value) => (key === "alignment" ? undefined : value))};`,
    `export const signatures: Record<string, Signature> = ${JSON.stringify(signatures)};`,
  ].join("\n");
}
