// The picture as far as the beam has drawn it, and the way back from a pixel to its instruction.
import { useSignalEffect } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { c, type Machine, PW_SPACE_CPU, readStruct } from "../core/core.ts";
import { address, clamp, hex, percent } from "../format.ts";
import { frame } from "../session/clock.ts";
import { say, tryTo } from "../session/notices.ts";
import { isRunning, watchMachine } from "../session/session.ts";
import { seek, stop, work } from "../session/work.ts";
import { Panel, pointedAt } from "../ui/parts.tsx";
import { paint, WHOLE } from "../ui/picture.ts";
import { memoryPlace, nameOf } from "./places.ts";
import { surveying } from "./surveys.ts";

type Dot = { x: number; y: number };
const ARROWS: Record<string, Dot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

async function goToWhatDrew(machine: Machine, { x, y }: Dot): Promise<void> {
  stop();
  const search = surveying(
    () => c.pw_survey_pixel(machine, x, y),
    (survey) => readStruct("pw_pixel", c.pw_surveyed_pixel(survey)),
  );
  const pixel = await work("Looking for what drew it", search);
  if (!pixel) return;
  memoryPlace.value = { space: pixel.space || PW_SPACE_CPU, address: pixel.address };
  const hit = pixel.was_changed ? pixel.change : pixel.write;
  if (pixel.was_written)
    seek(
      hit.from_cycle,
      `${nameOf(machine, hit.pc)} drew that pixel: it is about to write &${hex(hit.value)} to ${address(hit.address)}`,
    );
  else say(`Nothing has written to ${address(pixel.address)} as far back as the history goes`);
}

const placed = ({ x, y }: Dot) => ({
  left: percent(clamp(x / WHOLE.width, 0, 1)),
  top: percent(clamp(y / WHOLE.height, 0, 1)),
});

export function Beam() {
  const machine = watchMachine();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [beam, setBeam] = useState<Dot>();
  const [sight, setSight] = useState<Dot>();
  useSignalEffect(() => {
    void frame.value;
    const soFar = isRunning.value ? undefined : c.pw_pixels_so_far(watchMachine());
    paint(canvas.current, soFar?.result ?? c.pw_pixels(watchMachine()));
    setBeam(soFar && { x: soFar.beam_x, y: soFar.beam_y });
  });

  // While the machine runs, a click only gives it the keys.
  const onClick = (event: MouseEvent) => {
    const { x, y } = pointedAt(event);
    if (!isRunning.value)
      tryTo(() => goToWhatDrew(machine, { x: Math.floor(x * WHOLE.width), y: Math.floor(y * WHOLE.height) }));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [by, from] = [ARROWS[event.key], sight ?? { x: WHOLE.width / 2, y: WHOLE.height / 2 }];
    const stride = event.shiftKey ? 2 : 16;
    if (isRunning.value || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (by)
      setSight({
        x: clamp(from.x + by.x * stride, 0, WHOLE.width - 1),
        y: clamp(from.y + by.y * stride, 0, WHOLE.height - 1),
      });
    else tryTo(() => goToWhatDrew(machine, from));
  };
  const [line, column] = ["line", "column"].map((name) => c.pw_evaluate(machine, `%beam.${name}`).value);
  return (
    <Panel
      title="Picture"
      class="beam"
      tools={<span class="hint">{beam ? `line ${line}, column ${column}` : "running"}</span>}
    >
      <div
        class={`tube takes-keys ${beam ? "still" : ""}`}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it takes the focus.
        tabIndex={0}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onBlur={() => setSight(undefined)}
        aria-label="The picture. While it is stopped, the arrows choose a pixel and Return goes back to what drew it"
      >
        <canvas ref={canvas} />
        {beam && (
          <>
            <i class="undrawn" style={{ top: placed(beam).top }} />
            <i class="spot" style={placed(beam)} />
          </>
        )}
        {beam && sight && <i class="spot sight" style={placed(sight)} />}
      </div>
      <footer class="hint">
        {beam ? "Click a pixel to go back to the instruction that drew it." : "Click it to give the machine your keys."}
      </footer>
    </Panel>
  );
}
