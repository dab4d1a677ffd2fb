// The last whole field, with each interrupt and I/O write where the beam was.
import { useEffect, useRef, useState } from "preact/hooks";
import * as core from "../core/core.ts";
import { count, hex } from "../format.ts";
import { era, isRunning, watchMachine } from "../session/session.ts";
import { isWorking, seek } from "../session/work.ts";
import { Empty, Panel } from "../ui/parts.tsx";
import { paint, WHOLE } from "../ui/picture.ts";
import { nameOf } from "./places.ts";

const { c } = core;
type Event = core.pw_raster_event;
type Field = Omit<core.pw_raster, "events"> & { events: Event[] };

const [MOST_MARKS, MOST_LISTED, LINE_DOTS] = [3000, 200, 2];
const ENTRIES: Record<number, string> = {
  [core.PW_RASTER_IRQ]: "IRQ",
  [core.PW_RASTER_NMI]: "NMI",
  [core.PW_RASTER_BRK]: "BRK",
};
const isWrite = ({ kind }: Event) => kind === core.PW_RASTER_WRITE;
const inkOf = (event: Event) => (!isWrite(event) ? "loss" : /palette|CRTC|ULA/i.test(event.what) ? "first" : "second");

/** The scanlines that each handler took, as one path. */
function handlersOf({ events, left, right }: Field): string {
  const entered: Event[] = [];
  return events
    .map((event) => {
      if (ENTRIES[event.kind]) entered.push(event);
      const from = event.kind === core.PW_RASTER_RETURN && entered.pop();
      if (!from || from.y > event.y) return "";
      if (from.y === event.y) return `M${from.x} ${from.y}H${event.x}v${LINE_DOTS}H${from.x}z`;
      return `M${from.x} ${from.y}H${right}V${event.y}H${event.x}v${LINE_DOTS}H${left}V${from.y + LINE_DOTS}H${from.x}z`;
    })
    .join("");
}

/** A run of writes to one thing is one row. */
function runsOf(events: Event[]): [Event, number][] {
  const runs: [Event, number][] = [];
  for (const event of events) {
    const last = runs.at(-1);
    if (last && isWrite(event) && last[0].address === event.address && last[0].what === event.what) last[1]++;
    else runs.push([event, 1]);
  }
  return runs.slice(0, MOST_LISTED);
}

export function Raster() {
  const machine = watchMachine();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [field, setField] = useState<Field>();
  const [pointed, setPointed] = useState<Event>();
  const now = c.pw_cycles(machine);
  // Going to one of its events leaves the map as it is; while running, it is drawn once a second.
  const isWithin = !!field && now >= field.start && c.pw_fields(machine) <= field.field + (isRunning.value ? 50 : 1);
  const [drawnIn, setDrawnIn] = useState(-1);
  useEffect(() => {
    if (isWorking.value || (isWithin && drawnIn === era.value)) return;
    const found = core.attempt(() => c.pw_get_raster(watchMachine()));
    setDrawnIn(era.value);
    if (found instanceof core.CoreError) return setField(undefined);
    core.consume(found, () => {
      const raster = core.readStruct("pw_raster", found);
      paint(canvas.current, raster.picture);
      setField({
        ...raster,
        events: core.readStructs("pw_raster_event", raster.events, Math.min(raster.count, MOST_MARKS)),
      });
    });
  }, [isWithin || now, isWorking.value, era.value]);

  const { left = 0, top = 0, right = 1, bottom = 1 } = field ?? {};
  const marked = field?.events.filter(({ kind }) => kind !== core.PW_RASTER_RETURN) ?? [];
  const wordsOf = (event: Event) =>
    isWrite(event) ? `${event.what} ← &${hex(event.value)}` : `${ENTRIES[event.kind]} ${event.what}`;
  const go = (event: Event) => seek(event.cycle, `${wordsOf(event)}, at line ${event.line}`);
  const dots = (events: Event[]) => events.map(({ x, y }) => `M${x} ${y}h0`).join("");
  const share = (dotCount: number, of: number) => `${(100 * dotCount) / of}%`;
  const frame = {
    left: share(-left, right - left),
    top: share(-top, bottom - top),
    width: share(WHOLE.width, right - left),
    height: share(WHOLE.height, bottom - top),
  };
  return (
    <Panel
      title="Raster"
      class="raster"
      tools={
        <span class="legend">
          <i class="loss" />
          interrupt
          <i class="first" />
          video
          <i class="second" />
          other I/O
        </span>
      }
    >
      {!field && <Empty>There is no whole field yet.</Empty>}
      <div class="field" hidden={!field}>
        <canvas ref={canvas} style={frame} />
        {field && (
          <svg
            viewBox={`${left} ${top} ${right - left} ${bottom - top}`}
            preserveAspectRatio="none"
            role="img"
            aria-label={`Field ${count(field.field)}, with ${marked.length} events`}
          >
            <path class="handlers" d={handlersOf(field)} />
            {["second", "first", "loss"].map((ink) => (
              <path key={ink} class={`marks ${ink}`} d={dots(marked.filter((event) => inkOf(event) === ink))} />
            ))}
            {pointed && <path class="pointed" d={`M${left} ${pointed.y}H${right}M${pointed.x} ${top}V${bottom}`} />}
          </svg>
        )}
      </div>
      <ol class="list scrolls" onPointerLeave={() => setPointed(undefined)}>
        {runsOf(marked).map(([event, times]) => (
          <li key={event.cycle} onPointerEnter={() => setPointed(event)}>
            <span class={`line-number ${inkOf(event)}`}>{event.line}</span>
            <button type="button" class="name" onClick={() => go(event)} onFocus={() => setPointed(event)}>
              {times > 1 ? `${event.what} ×${times}` : wordsOf(event)}
            </button>
            <span class="hint">{nameOf(machine, isWrite(event) ? event.routine : event.pc)}</span>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
