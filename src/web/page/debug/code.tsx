import { Crosshair } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { c, type Machine, PW_OPERAND_CODE, PW_PC, PW_SPACE_CPU, PW_UNTIL } from "../core/core.ts";
import { address, baseName } from "../format.ts";
import { tryTo } from "../session/notices.ts";
import { era, isRunning, moved, watchMachine } from "../session/session.ts";
import { isMoving, move } from "../session/work.ts";
import { Button, Entry, Panel, Segments } from "../ui/parts.tsx";
import { breakpointAt, listBreakpoints, toggleBreakpoint } from "./breakpoints.tsx";
import {
  disassembly,
  type Line,
  type Listing,
  refersToPlace,
  sourceFileAt,
  sourceListing,
  tokensOf,
} from "./listing.ts";
import { codePlace, memoryPlace, type Place, placeOf, showCode } from "./places.ts";
import { Rows, refocusRows } from "./rows.tsx";

type Edit = { what: "label" | "comment"; at: number };

/** The place to show. While the machine runs, it stays where it was. */
function usePlace(machine: Machine): Place {
  const last = useRef<{ cycles: number; pc: number; place: Place }>(null);
  const [cycles, pc] = [c.pw_cycles(machine), c.pw_get_register(machine, PW_PC)];
  const isStill = !isMoving();
  if (!last.current || (isStill && (cycles !== last.current.cycles || pc !== last.current.pc))) {
    last.current = { cycles, pc, place: { space: PW_SPACE_CPU, address: pc } };
    codePlace.value = undefined;
  }
  return codePlace.value ?? last.current.place;
}

function useListing(machine: Machine, place: Place, wantsSource: boolean): Listing {
  const kept = useRef<{ basis: string; listing: Listing }>(null);
  const file = wantsSource ? sourceFileAt(machine, place.address) : undefined;
  const basis = [
    era.value,
    c.pw_symbols_revision(machine),
    place.space,
    c.pw_space_at(machine, place.address),
    file,
  ].join();
  const index = kept.current?.listing.indexOf(place.address) ?? -1;
  const isNearEnd = !file && (index < 30 || index > (kept.current?.listing.length ?? 0) - 60);
  const hasMoved = useMemo(() => ({ is: true }), [place]);
  if (kept.current?.basis !== basis || (isNearEnd && hasMoved.is))
    kept.current = { basis, listing: file ? sourceListing(machine, file) : disassembly(machine, place) };
  hasMoved.is = false;
  return kept.current.listing;
}

/** An empty name takes the user's own label away. */
function relabel(machine: Machine, at: number, old: string, name: string): void {
  if (name && name !== old) c.pw_set_label(machine, name, at);
  if (old && name !== old && c.pw_is_own_label(machine, old)) c.pw_remove_label(machine, old);
}

function Editor({
  machine,
  edit: { what, at },
  line,
  onLeave,
}: {
  machine: Machine;
  edit: Edit;
  line: Line;
  onLeave(): void;
}) {
  const old = (what === "label" ? line.label : c.pw_comment_at(machine, at)) ?? "";
  const onEnter = (text: string) => {
    if (what === "label") relabel(machine, at, old, text);
    else c.pw_set_comment(machine, at, text);
    refocusRows();
    moved();
  };
  return (
    <Entry
      label={`${what === "label" ? "Label" : "Comment"} at ${address(at)}`}
      class={what}
      value={old}
      onEnter={onEnter}
      onLeave={onLeave}
    />
  );
}

export function Code() {
  const machine = watchMachine();
  const [wantsSource, setWantsSource] = useState(true);
  const [edit, setEdit] = useState<Edit>();
  const place = usePlace(machine);
  const listing = useListing(machine, place, wantsSource);
  const visit = useMemo(() => ({}), [place, listing]);
  const [choice, setChoice] = useState({ visit, index: -1 });
  const chosen =
    choice.visit === visit && choice.index >= 0 ? choice.index : Math.max(listing.indexOf(place.address), 0);
  const isShowingNow = !isRunning.value && place.space === PW_SPACE_CPU;
  const present = isShowingNow ? listing.indexOf(c.pw_get_register(machine, PW_PC)) : -1;
  const breakpoints = listBreakpoints(machine);

  const beginEdit = (what: Edit["what"], at: number) => {
    // A source has labels of its own, so the user's show in the disassembly.
    if (what === "label" && listing.file) {
      setWantsSource(false);
      showCode(at, place.space);
    }
    setEdit({ what, at });
  };
  const followOperand = (at: number) => {
    const { instruction } = c.pw_disassemble(machine, place.space, at);
    if (instruction.operand_kind === PW_OPERAND_CODE) showCode(instruction.operand);
    else if (refersToPlace(instruction)) memoryPlace.value = { space: PW_SPACE_CPU, address: instruction.operand };
  };
  const onKey = ({ key }: KeyboardEvent) => {
    const at = listing.line(chosen).address;
    const actions: Record<string, (to: number) => unknown> = {
      b: (to) => toggleBreakpoint({ space: place.space, address: to }),
      l: (to) => beginEdit("label", to),
      ";": (to) => beginEdit("comment", to),
      r: (to) => move("Running to the line", { kind: PW_UNTIL, until: `%pc==${to}` }),
      Enter: followOperand,
    };
    if (at !== undefined) tryTo(() => actions[key]?.(at));
    return Object.hasOwn(actions, key);
  };

  const row = (index: number) => {
    const line = listing.line(index);
    const { address: at = -1, number, bytes, label, text } = line;
    const breakpoint = breakpointAt(breakpoints, { space: place.space, address: at });
    const comment = at < 0 ? null : c.pw_comment_at(machine, at);
    const editor = (what: Edit["what"]) =>
      edit?.what === what &&
      edit.at === at && <Editor machine={machine} edit={edit} line={line} onLeave={() => setEdit(undefined)} />;
    const editable = (what: Edit["what"], words: string | null) => (
      <button
        type="button"
        tabIndex={-1}
        class={what}
        title={`Double-click to change the ${what}`}
        onDblClick={() => beginEdit(what, at)}
      >
        {words}
      </button>
    );
    return (
      <div class={`line ${index === present ? "present" : ""}`}>
        <button
          type="button"
          tabIndex={-1}
          class={`gutter ${breakpoint?.disabled ? "off" : ""}`}
          disabled={at < 0}
          aria-pressed={!!breakpoint}
          aria-label={`Breakpoint at ${number}`}
          onClick={() => tryTo(() => toggleBreakpoint({ space: place.space, address: at }))}
        />
        <span class="margin">{number}</span>
        {label !== undefined && (
          <>
            <span class="bytes">{bytes}</span>
            {editor("label") || editable("label", label)}
          </>
        )}
        <button type="button" tabIndex={-1} class="text" onDblClick={() => at >= 0 && followOperand(at)}>
          {tokensOf(text).map(([kind, piece], token) => (
            <span key={token} class={`token-${kind}`}>
              {piece}
            </span>
          ))}
        </button>
        {at >= 0 && (editor("comment") || editable("comment", comment && `; ${comment}`))}
      </div>
    );
  };

  return (
    <Panel
      title="Code"
      class="code"
      tools={
        <>
          <span class="hint">{listing.file && baseName(listing.file)}</span>
          <Entry
            label="Go to code"
            placeholder="Go to…"
            class="go-to"
            onEnter={(text) => {
              codePlace.value = placeOf(text, PW_SPACE_CPU);
              refocusRows();
            }}
          />
          <Button
            label="Show where the machine is"
            icon={Crosshair}
            bare
            onClick={() => showCode(c.pw_get_register(machine, PW_PC))}
          />
          <Segments
            label="Show"
            value={!!listing.file}
            options={[
              [true, "Source"],
              [false, "Disassembly"],
            ]}
            onChange={setWantsSource}
          />
        </>
      }
    >
      <Rows
        label="Code"
        count={listing.length}
        chosen={chosen}
        visit={visit}
        row={row}
        onChoose={(index) => setChoice({ visit, index })}
        onKey={onKey}
      />
      <footer class="hint">
        <span>
          <kbd>B</kbd> breakpoint
        </span>
        <span>
          <kbd>R</kbd> run to here
        </span>
        <span>
          <kbd>L</kbd> label
        </span>
        <span>
          <kbd>;</kbd> comment
        </span>
        <span>
          <kbd>Return</kbd> follow
        </span>
      </footer>
    </Panel>
  );
}
