// They are set by the monitor's own commands, so that they follow symbols and are kept with the notes.
import { X } from "lucide-preact";
import * as core from "../core/core.ts";
import { address, count } from "../format.ts";
import { machine, moved, watchMachine } from "../session/session.ts";
import { isWorking, stop } from "../session/work.ts";
import { Button, Entry, Panel } from "../ui/parts.tsx";
import { nameOf, type Place, showCode } from "./places.ts";

const { c } = core;
export type Breakpoint = core.pw_breakpoint & { number: number };

const KINDS: Record<number, string> = {
  [core.PW_BREAK_READ]: "read",
  [core.PW_BREAK_WRITE]: "write",
  [core.PW_BREAK_ACCESS]: "access",
};
const EVENTS: Record<number, string> = {
  [core.PW_BREAK_IRQ]: "IRQ",
  [core.PW_BREAK_NMI]: "NMI",
  [core.PW_BREAK_BRK]: "BRK",
};

export function listBreakpoints(of: core.Machine): Breakpoint[] {
  const all: Breakpoint[] = [];
  for (let number = c.pw_next_breakpoint(of, 0); number; number = c.pw_next_breakpoint(of, number))
    all.push({ ...c.pw_get_breakpoint(of, number).breakpoint, number });
  return all;
}

export const breakpointAt = (all: Breakpoint[], place: Place) =>
  all.find(({ kind, first }) => kind === core.PW_BREAK_EXECUTE && first === place.address);

function add(text: string): void {
  if (isWorking.value) stop();
  c.pw_command(machine(), /^(break|watch|catch)\s/i.test(text) ? text : `break ${text}`);
  moved();
}

function remove(number: number): void {
  c.pw_delete_breakpoint(machine(), number);
  moved();
}

export function toggleBreakpoint(place: Place): void {
  const existing = breakpointAt(listBreakpoints(machine()), place);
  const space = place.space === core.PW_SPACE_CPU ? c.pw_space_at(machine(), place.address) : place.space;
  if (existing) remove(existing.number);
  else
    add(
      `${nameOf(machine(), place.address)}${space >= core.PW_SPACE_BANK ? ` bank ${space - core.PW_SPACE_BANK}` : ""}`,
    );
}

function describe(of: core.Machine, { kind, first, last }: Breakpoint): string {
  if (kind === core.PW_BREAK_LINE) return `scanline ${first}`;
  return EVENTS[kind] ?? `${KINDS[kind] ?? ""} ${nameOf(of, first)}${last > first ? `..${address(last)}` : ""}`.trim();
}

export function Breakpoints() {
  const of = watchMachine();
  const enable = (number: number, isOn: boolean) => {
    c.pw_enable_breakpoint(of, number, isOn);
    moved();
  };
  return (
    <Panel title="Breakpoints" class="breakpoints">
      <ul class="list scrolls">
        {listBreakpoints(of).map((breakpoint) => {
          const { number, disabled, condition, hits, first, space } = breakpoint;
          const name = describe(of, breakpoint);
          return (
            <li key={number}>
              <input
                type="checkbox"
                aria-label={`Enable ${name}`}
                checked={!disabled}
                onChange={() => enable(number, disabled)}
              />
              <button type="button" class="name" title={condition ?? undefined} onClick={() => showCode(first, space)}>
                {name}
                {condition && <small>if {condition}</small>}
              </button>
              <span class="hint" title="Hits">
                {count(hits)}
              </span>
              <Button label={`Delete ${name}`} icon={X} bare onClick={() => remove(number)} />
            </li>
          );
        })}
      </ul>
      <Entry label="Add a breakpoint" placeholder="Place, watch … or catch …" class="adder" onEnter={add} />
    </Panel>
  );
}
