// The registers and the call stack.
import { useRef } from "preact/hooks";
import * as core from "../core/core.ts";
import { address, baseName, count, hex } from "../format.ts";
import { isRunning, rewritten, watchMachine } from "../session/session.ts";
import { Entry, Panel } from "../ui/parts.tsx";
import { addressOf, nameOf, showCode } from "./places.ts";

const { c } = core;
const REGISTERS = [
  ["A", core.PW_A],
  ["X", core.PW_X],
  ["Y", core.PW_Y],
  ["S", core.PW_S],
  ["PC", core.PW_PC],
] as const;
const FLAGS = [
  ["N", 7, "Negative"],
  ["V", 6, "Overflow"],
  ["D", 3, "Decimal"],
  ["I", 2, "Interrupts masked"],
  ["Z", 1, "Zero"],
  ["C", 0, "Carry"],
] as const;
const ENTRIES: Record<number, string> = {
  [core.PW_FRAME_BRK]: "BRK",
  [core.PW_FRAME_IRQ]: "IRQ",
  [core.PW_FRAME_NMI]: "NMI",
};

/** What `value` was when the machine was last at another cycle: for marking what a step changed. */
export function useEarlier<Value>(machine: core.Machine, value: Value): Value {
  const cycles = c.pw_cycles(machine);
  const seen = useRef({ cycles, earlier: value, value });
  seen.current = { cycles, value, earlier: cycles === seen.current.cycles ? seen.current.earlier : seen.current.value };
  return isRunning.value ? value : seen.current.earlier;
}

export function Registers() {
  const machine = watchMachine();
  const values = REGISTERS.map(([, register]) => c.pw_get_register(machine, register));
  const earlier = useEarlier(machine, values);
  const flags = c.pw_get_register(machine, core.PW_P);
  const set = (register: number, value: number) => {
    c.pw_set_register(machine, register, value);
    rewritten();
  };
  return (
    <Panel title="Registers" class="registers" tools={<span class="hint">cycle {count(c.pw_cycles(machine))}</span>}>
      <div class="body">
        <div class="values">
          {REGISTERS.map(([name, register], index) => (
            <div key={name} class={values[index] === earlier[index] ? "" : "changed"}>
              <small>{name}</small>
              <Entry
                label={`Register ${name}`}
                value={hex(values[index] ?? 0, name === "PC" ? 4 : 2)}
                onEnter={(text) => set(register, addressOf(/^[\da-f]{1,4}$/i.test(text) ? `&${text}` : text))}
              />
            </div>
          ))}
        </div>
        <div class="flags">
          {FLAGS.map(([letter, bit, name]) => (
            <button
              key={letter}
              type="button"
              aria-label={name}
              title={name}
              aria-pressed={!!((flags >> bit) & 1)}
              onClick={() => set(core.PW_P, flags ^ (1 << bit))}
            >
              {letter}
            </button>
          ))}
        </div>
      </div>
    </Panel>
  );
}

export function CallStack() {
  const machine = watchMachine();
  const frames = core.withRoom("pw_frame", core.PW_FRAME_LIMIT, (room) =>
    core.readStructs(
      "pw_frame",
      room,
      Math.min(c.pw_get_frames(machine, room, core.PW_FRAME_LIMIT), core.PW_FRAME_LIMIT),
    ),
  );
  const sites = [{ site: c.pw_get_register(machine, core.PW_PC), kind: core.PW_FRAME_JSR }, ...frames];
  return (
    <Panel title="Call stack" class="call-stack">
      <ol class="list scrolls">
        {sites.map(({ site, kind }, depth) => {
          const { result, place } = c.pw_source_at(machine, site);
          return (
            <li key={depth}>
              {ENTRIES[kind] && <span class="tag">{ENTRIES[kind]}</span>}
              <button type="button" class="name" onClick={() => showCode(site)}>
                {nameOf(machine, site)}
              </button>
              <span class="hint">{result ? `${baseName(place.file ?? "")}:${place.line}` : address(site)}</span>
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
