// All 64K, a dot a byte and a row a page: what is being run, read and written.
import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  c,
  PW_SPACE_CPU,
  PW_USE_OPCODE,
  PW_USE_OPERAND,
  PW_USE_READ,
  PW_USE_WRITTEN,
  viewBytes,
  withRoom,
} from "../core/core.ts";
import { address, hex } from "../format.ts";
import { frame } from "../session/clock.ts";
import { machine, session, watchMachine } from "../session/session.ts";
import { colour, Panel, pointedAt } from "../ui/parts.tsx";
import { memoryPlace, nameOf, showCode } from "./places.ts";

const [SIDE, BYTES] = [256, 0x10000];
const RUN = PW_USE_OPCODE | PW_USE_OPERAND;
/** A byte glows when it is used, and fades to an ember. */
const [BRIGHT, FADE, EMBER] = [255, 6, 75];
const KINDS = [
  [RUN, "gain", "run"],
  [PW_USE_WRITTEN, "loss", "written"],
  [PW_USE_READ, "second", "read"],
] as const;

class Glow {
  readonly uses = new Uint8Array(BYTES);
  readonly image = new ImageData(SIDE, SIDE);
  private readonly heat = new Uint8Array(BYTES);
  /** For each set of uses, its red, green and blue. */
  private readonly inks = Array.from({ length: 256 }, () => 0);

  constructor() {
    const inks = KINDS.map(([, name]) => Number.parseInt(colour(name).slice(1), 16));
    this.inks = this.inks.map((_, uses) => inks[KINDS.findIndex(([bits]) => uses & bits)] ?? 0);
  }

  add(fresh: Uint8Array): void {
    const { uses, heat, inks, image } = this;
    for (let at = 0; at < BYTES; at++) {
      const now = fresh[at] as number;
      if (!now && (heat[at] as number) <= EMBER) continue;
      if (now) uses[at] = now;
      heat[at] = now ? BRIGHT : (heat[at] as number) - FADE;
      const ink = inks[uses[at] as number] as number;
      image.data[4 * at] = ink >> 16;
      image.data[4 * at + 1] = (ink >> 8) & 0xff;
      image.data[4 * at + 2] = ink & 0xff;
      image.data[4 * at + 3] = heat[at] as number;
    }
  }
}

export function Activity() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [glow] = useState(() => new Glow());
  const [isLit, setLit] = useState(false);
  const [pointed, setPointed] = useState<number>();

  // Coverage slows the machine, so it is on only while this is in view, unless the user has it on.
  useEffect(() => {
    const own = session.value;
    if (c.pw_is_covering(own.machine)) return undefined;
    c.pw_start_coverage(own.machine);
    return () => session.peek() === own && c.pw_stop_coverage(own.machine);
  }, []);
  useSignalEffect(() => {
    void frame.value;
    withRoom("uint8_t", BYTES, (room) => {
      const isFresh = c.pw_take_activity(watchMachine(), room) && viewBytes(room, BYTES).some(Boolean);
      if (!isFresh) return;
      glow.add(viewBytes(room, BYTES));
      setLit(true);
    });
    canvas.current?.getContext("2d")?.putImageData(glow.image, 0, 0);
  });

  const addressAt = (event: MouseEvent) =>
    Math.floor(pointedAt(event).y * SIDE) * SIDE + Math.floor(pointedAt(event).x * SIDE);
  const visit = (event: MouseEvent) => {
    const at = addressAt(event);
    memoryPlace.value = { space: PW_SPACE_CPU, address: at };
    if ((glow.uses[at] ?? 0) & RUN)
      showCode(c.pw_instruction_start(machine(), PW_SPACE_CPU, at, Math.min(at + 16, BYTES - 1)));
  };
  const name = pointed !== undefined && nameOf(machine(), pointed);
  return (
    <Panel
      title="64K"
      class="activity"
      tools={
        <span class="legend">
          {KINDS.map(([, ink, words]) => (
            <span key={ink}>
              <i class={ink} />
              {words}
            </span>
          ))}
        </span>
      }
    >
      <div class="body">
        <div class="pages" aria-hidden="true">
          {[0, 0x40, 0x80, 0xc0].map((page) => (
            <span key={page}>{hex(page)}</span>
          ))}
        </div>
        <canvas
          ref={canvas}
          width={SIDE}
          height={SIDE}
          aria-label="Map of memory by use, a row for each page"
          onClick={visit}
          onPointerMove={(event) => setPointed(addressAt(event))}
          onPointerLeave={() => setPointed(undefined)}
        />
      </div>
      <footer class="hint">
        {name ? (
          <code>
            {address(pointed)} {name !== address(pointed) && name}
          </code>
        ) : isLit ? (
          "A row is a page. Click to look there."
        ) : (
          "Run on, and bytes light as they are used."
        )}
      </footer>
    </Panel>
  );
}
