import { useMemo, useRef, useState } from "preact/hooks";
import {
  c,
  type Machine,
  PW_MEMORY_ABSENT,
  PW_MEMORY_RAM,
  PW_REACH_OPERAND,
  viewBytes,
  withRoom,
} from "../core/core.ts";
import { address, clamp, hex } from "../format.ts";
import { tryTo } from "../session/notices.ts";
import { rewritten, watchMachine } from "../session/session.ts";
import { Entry, Panel, Select, useSize } from "../ui/parts.tsx";
import { memoryPlace, placeOf, SPACES } from "./places.ts";
import { useEarlier } from "./processor.tsx";
import { Rows, refocusRows } from "./rows.tsx";

const WIDE_ENOUGH_FOR_16 = 500;

function readRow(machine: Machine, space: number, start: number, length: number): number[] {
  if (c.pw_memory_kind(machine, space, start) === PW_MEMORY_ABSENT) return [];
  return withRoom("uint8_t", length, (room) =>
    c.pw_read_memory(machine, space, start, room, length) ? [...viewBytes(room, length)] : [],
  );
}

const asText = (bytes: number[]) =>
  bytes.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·")).join("");

export function Memory() {
  const machine = watchMachine();
  const box = useRef<HTMLDivElement>(null);
  const across = useSize(box).width >= WIDE_ENOUGH_FOR_16 ? 16 : 8;
  const spaces = SPACES.filter(({ space, first }) => c.pw_memory_kind(machine, space, first) !== PW_MEMORY_ABSENT);
  const { space, first, last } = (spaces.find((one) => one.space === memoryPlace.value.space) ??
    spaces[0]) as (typeof SPACES)[0];
  const visit = useMemo(() => ({}), [memoryPlace.value, across]);
  const [choice, setChoice] = useState({ visit: {}, at: 0, digit: "" });
  const at = clamp(choice.visit === visit ? choice.at : memoryPlace.value.address, first, last);
  const choose = (to: number, digit = "") => setChoice({ visit, at: to, digit });
  const shown = new Map<number, number[]>();
  const earlier = useEarlier(machine, shown);

  const onKey = ({ key }: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) choose(at + by);
    else if (!/^[\da-f]$/i.test(key)) return false;
    else if (!choice.digit || choice.visit !== visit) choose(at, key.toUpperCase());
    else
      tryTo(() => {
        choose(at);
        c.pw_write_memory(machine, space, at, Uint8Array.of(Number.parseInt(choice.digit + key, 16)));
        choose(at + 1);
        rewritten();
      });
    return true;
  };

  const row = (index: number) => {
    const start = first + index * across;
    const bytes = readRow(machine, space, start, across);
    const key = space * 0x10000 + start;
    shown.set(key, bytes);
    const pick = (column: number) => (event: Event) => {
      event.stopPropagation();
      choose(start + column);
    };
    return (
      <div class={`hex ${c.pw_memory_kind(machine, space, start) === PW_MEMORY_RAM ? "" : "fixed"}`}>
        <span class="margin">{hex(start, 4)}</span>
        {bytes.map((byte, column) => {
          const isChosen = start + column === at;
          const kind = isChosen
            ? "chosen"
            : byte !== (earlier.get(key)?.[column] ?? byte)
              ? "changed"
              : byte
                ? ""
                : "zero";
          return (
            <span key={column} class={`byte ${kind}`} onPointerDown={pick(column)}>
              {isChosen && choice.digit ? `${choice.digit}_` : hex(byte)}
            </span>
          );
        })}
        <span class="characters">{asText(bytes)}</span>
      </div>
    );
  };

  const [value] = readRow(machine, space, at, 1);
  return (
    <Panel
      title="Memory"
      class="memory"
      tools={
        <>
          <Entry
            label="Go to memory"
            placeholder="Go to…"
            class="go-to"
            onEnter={(text) => {
              memoryPlace.value = placeOf(text, space);
              refocusRows();
            }}
          />
          <Select
            label="Bank"
            value={space}
            options={spaces.map((one) => [one.space, one.name])}
            onChange={(to) => {
              memoryPlace.value = { space: to, address: at };
            }}
          />
        </>
      }
    >
      <div class="fills" ref={box}>
        <Rows
          label="Memory; type two hex digits to change a byte"
          count={(last + 1 - first) / across}
          chosen={Math.floor((at - first) / across)}
          visit={visit}
          row={row}
          onChoose={(index) => choose(first + index * across + (at % across))}
          onKey={onKey}
        />
      </div>
      <footer class="hint">
        <code>
          {address(at)} {c.pw_label(machine, at, PW_REACH_OPERAND)}
          {value !== undefined && ` = ${value} (%${value.toString(2).padStart(8, "0")})`}
        </code>
      </footer>
    </Panel>
  );
}
