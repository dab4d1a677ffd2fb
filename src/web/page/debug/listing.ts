// The lines that the code panel shows: a source file's, or a disassembly's.
import {
  attempt,
  CoreError,
  c,
  type Machine,
  PW_OPERAND_CODE,
  PW_OPERAND_DATA,
  PW_REACH_EXACT,
  type pw_instruction,
} from "../core/core.ts";
import { hex } from "../format.ts";
import type { Place } from "./places.ts";

export interface Line {
  /** Of the first byte that it made, if it made any. */
  address?: number;
  /** What stands in the margin. */
  number: string;
  bytes?: string;
  label?: string;
  text: string;
}

export interface Listing {
  length: number;
  /** The source file, if it is of one. */
  file?: string;
  line(index: number): Line;
  /** -1 if it is not there. */
  indexOf(address: number): number;
}

const [INSTRUCTIONS_BEFORE, INSTRUCTIONS_AFTER] = [300, 900];

/** Undefined if no source is known for that address. */
export function sourceFileAt(machine: Machine, address: number): string | undefined {
  const { result, place } = c.pw_source_at(machine, address);
  return result && !place.differs && place.file && c.pw_source_line(machine, place.file, place.line) !== null
    ? place.file
    : undefined;
}

export function sourceListing(machine: Machine, file: string): Listing {
  let length = 0;
  for (let stride = 1 << 20; stride; stride >>= 1)
    if (c.pw_source_line(machine, file, length + stride) !== null) length += stride;
  const lines = new Map<number, Line>();
  const read = (number: number): Line => {
    const found = attempt(() => c.pw_source_find(machine, file, number).place);
    const address = !(found instanceof CoreError) && found.line === number ? found.address : undefined;
    return { address, number: String(number), text: c.pw_source_line(machine, file, number) ?? "" };
  };
  return {
    length,
    file,
    line: (index) => lines.get(index) ?? (lines.set(index, read(index + 1)).get(index) as Line),
    indexOf(address) {
      const { result, place } = c.pw_source_at(machine, address);
      return result && place.file === file ? place.line - 1 : -1;
    },
  };
}

/** Where the instructions start is settled once, around the place; what they are is read afresh. */
export function disassembly(machine: Machine, { space, address }: Place): Listing {
  const starts = [address];
  for (let at = address; at > 0 && starts.length < INSTRUCTIONS_BEFORE; ) {
    at = c.pw_instruction_start(machine, space, at - 1, at);
    if (at >= (starts[0] as number) || !c.pw_disassemble(machine, space, at).result) break;
    starts.unshift(at);
  }
  for (let [at, count] = [address, 0]; count < INSTRUCTIONS_AFTER; count++) {
    at += c.pw_disassemble(machine, space, at).instruction.length || 1;
    if (at > 0xffff || !c.pw_disassemble(machine, space, at).result) break;
    starts.push(at);
  }
  return {
    length: starts.length,
    line(index) {
      const at = starts[index] ?? 0;
      const { bytes, length, text } = c.pw_disassemble(machine, space, at).instruction;
      const label = c.pw_symbol_at(machine, at, PW_REACH_EXACT).result ?? "";
      return {
        address: at,
        number: hex(at, 4),
        bytes: bytes
          .slice(0, length)
          .map((byte) => hex(byte))
          .join(" "),
        label,
        text,
      };
    },
    indexOf: (at) => starts.indexOf(at),
  };
}

export const refersToPlace = ({ operand_kind }: pw_instruction) =>
  operand_kind === PW_OPERAND_CODE || operand_kind === PW_OPERAND_DATA;

const TOKENS =
  /(?<comment>[;\\].*)|(?<number>"[^"]*"|[$&%][\da-f]+\b|\b\d+\b)|(?<label>^[@.]?\w+:|^\.\w+\s*$)|(?<word>(?<=^\s*|:\s*)\.?[a-z]\w*\b(?!\s*=))|\w+|./gis;

/** For colouring: each piece of a line, with the name of its kind. */
export function tokensOf(text: string): [kind: string, text: string][] {
  const LONGEST = 400;
  const tokens: [string, string][] = [];
  for (const { 0: piece, groups = {} } of text.slice(0, LONGEST).matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? "";
    const last = tokens.at(-1);
    if (last?.[0] === kind) last[1] += piece;
    else tokens.push([kind, piece]);
  }
  return tokens;
}
