// Where the code and memory panels are looking, and what the debugger's panels all need to say of a place.
import { signal } from "@preact/signals";
import {
  c,
  type Machine,
  PW_REACH_ROUTINE,
  PW_SPACE_BANK,
  PW_SPACE_CPU,
  PW_SPACE_MAIN,
  PW_SPACE_OS,
  PW_SPACE_SHADOW,
} from "../core/core.ts";
import { address } from "../format.ts";
import { machine } from "../session/session.ts";

export interface Place {
  space: number;
  address: number;
}

/** Undefined is where the machine is. */
export const codePlace = signal<Place | undefined>(undefined);
export const memoryPlace = signal<Place>({ space: PW_SPACE_CPU, address: 0 });

export const SPACES = [
  { space: PW_SPACE_CPU, name: "CPU's view", first: 0, last: 0xffff },
  { space: PW_SPACE_MAIN, name: "Main RAM", first: 0, last: 0x7fff },
  { space: PW_SPACE_SHADOW, name: "Shadow RAM", first: 0x3000, last: 0xdfff },
  { space: PW_SPACE_OS, name: "OS", first: 0xc000, last: 0xffff },
  ...Array.from({ length: 16 }, (_, slot) => ({
    space: PW_SPACE_BANK + slot,
    name: `Bank ${slot}`,
    first: 0x8000,
    last: 0xbfff,
  })),
];

export function showCode(at: number, space = PW_SPACE_CPU): void {
  codePlace.value = { space, address: at };
}

export const addressOf = (expression: string) => Number(c.pw_evaluate(machine(), expression).value & 0xffffn);

/** An expression, in the bank that it names as "14:&8003" does, or else in `space`. */
export function placeOf(expression: string, space: number): Place {
  const [, bank] = /^(\d+|shadow):/.exec(expression) ?? [];
  return {
    address: addressOf(expression),
    space: !bank ? space : bank === "shadow" ? PW_SPACE_SHADOW : PW_SPACE_BANK + Number(bank),
  };
}

export const nameOf = (of: Machine, at: number) => c.pw_label(of, at, PW_REACH_ROUTINE) ?? address(at);
