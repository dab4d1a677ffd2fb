// What a pit wall sees while the car is out: the clock, the delta, the map and the telemetry.
import { useMemo, useRef } from "preact/hooks";
import { c, type pw_axle, type pw_timing } from "../core/core.ts";
import { clamp, gearName, lapTime, percent, signed } from "../format.ts";
import { showLap } from "../laps/choice.ts";
import { frame } from "../session/clock.ts";
import { watchMachine } from "../session/session.ts";
import { keptLaps, lapAt, lapsOn } from "../store/laps.ts";
import { Empty, Panel } from "../ui/parts.tsx";
import { Car, outlineOf, type Place, TrackMap } from "../ui/track_map.tsx";

const [DELTA_RANGE_SECONDS, TRAIL_METRES, JUMP_METRES, MOST_TRAIL] = [2, 6, 120, 2000];

function liveMachine() {
  void frame.value;
  return watchMachine();
}

/** A bar that grows from the middle, to either side. */
const CentredBar = ({ value, class: kind }: { value: number; class: string }) => (
  <div class={`bar centred ${kind}`}>
    <i
      style={{
        left: percent(0.5 + Math.min(clamp(value, -1, 1), 0) / 2),
        width: percent(Math.abs(clamp(value, -1, 1)) / 2),
      }}
    />
  </div>
);

const Bar = ({ value, class: kind }: { value: number; class: string }) => (
  <div class={`bar ${kind}`}>
    <i style={{ width: percent(clamp(value, 0, 1)) }} />
  </div>
);

/** Until a lap has been kept, the map is where the car has been. */
function useTrail({ track, car, track_metres }: pw_timing): Place[] {
  const trail = useRef({ track, places: [] as Place[] });
  const last = trail.current.places.at(-1);
  const gone = last ? Math.hypot(car.x - last.x, car.y - last.y) : TRAIL_METRES;
  const isWhole = trail.current.places.length > Math.min(track_metres / TRAIL_METRES, MOST_TRAIL);
  if (track && (track !== trail.current.track || (gone > JUMP_METRES && !isWhole)))
    trail.current = { track, places: [car] };
  else if (track && gone >= TRAIL_METRES && !isWhole) trail.current.places.push(car);
  return trail.current.places;
}

export function Timing() {
  const timing = c.pw_get_timing(liveMachine());
  const { has_laps, track, track_metres, car, sectors, flaws } = timing;
  const bestEntry = useMemo(() => (track ? lapsOn(track, track_metres)[0] : undefined), [track, keptLaps().length]);
  const best = lapAt(bestEntry?.key);
  const bestLine = useMemo(() => best && outlineOf(best), [best]);
  const trail = useTrail(timing);
  if (!has_laps) return null;
  if (!track)
    return (
      <Panel title="Timing" class="timing">
        <Empty>The clock and the map start when the car is on a track.</Empty>
      </Panel>
    );

  const delta = best && timing.lap ? car.seconds - c.pw_lap_at_metres(best, car.metres).seconds : undefined;
  const gainOrLoss = (seconds = 0) => (seconds < 0 ? "gain" : seconds > 0 ? "loss" : "");
  return (
    <Panel title="Timing" class="timing" tools={<span class="hint">{track}</span>}>
      <div class="body">
        <div class="figures">
          <div>
            <small>Lap</small>
            <b>{lapTime(car.seconds)}</b>
          </div>
          <div class={gainOrLoss(delta)}>
            <small>Delta</small>
            <b>{delta === undefined ? "–" : signed(delta)}</b>
          </div>
        </div>
        <CentredBar value={(delta ?? 0) / DELTA_RANGE_SECONDS} class={gainOrLoss(delta)} />
        <div class="sectors">
          {sectors.map((seconds, sector) => (
            <div key={sector} class={gainOrLoss(seconds && seconds - (bestEntry?.lap.sectors[sector] ?? seconds))}>
              <small>S{sector + 1}</small> {seconds ? seconds.toFixed(2) : "–"}
            </div>
          ))}
        </div>
        <TrackMap line={bestLine ?? trail} leastMetres={track_metres / 4}>
          {best && !!timing.lap && <Car at={c.pw_lap_at_seconds(best, car.seconds)} class="second" />}
          <Car at={car} class="first" />
        </TrackMap>
        {!best && <p class="hint">Your first lap draws the map.</p>}
        {!!flaws && !!timing.lap && <p class="hint">This lap is not valid: {c.pw_flaw_text(flaws)}.</p>}
      </div>
    </Panel>
  );
}

export function BestLaps() {
  const MOST_SHOWN = 8;
  const { has_laps, track, track_metres } = c.pw_get_timing(watchMachine());
  const laps = (track ? lapsOn(track, track_metres) : keptLaps()).slice(0, MOST_SHOWN);
  if (!has_laps) return null;
  return (
    <Panel title={track ? "Best laps" : "Latest laps"} class="best-laps">
      {!laps.length && <Empty>Finish a lap, and the next one races against it.</Empty>}
      <ol>
        {laps.map(({ key, lap }) => (
          <li key={key}>
            <button type="button" title="Analyse it" onClick={() => showLap(key)}>
              <b>{lapTime(lap.seconds)}</b>
              <small>{track ? (c.pw_flaw_text(lap.flaws) ?? lap.controller) : lap.track}</small>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

const GripCircle = ({ axle, name }: { axle: pw_axle; name: string }) => (
  <figure class={`grip ${axle.sliding ? "sliding" : ""}`}>
    <svg viewBox="-1.3 -1.3 2.6 2.6" role="img" aria-label={`${name} tyres ${axle.sliding ? "sliding" : "gripping"}`}>
      <path class="axes" d="M-1.3 0H1.3M0 -1.3V1.3" />
      <circle r={clamp(axle.grip, 0, 1.25)} />
      <path class="force" d={`M0 0L${axle.sideways} ${-axle.forward}`} />
    </svg>
    <figcaption>
      <small>{name}</small>
    </figcaption>
  </figure>
);

export function Telemetry() {
  const machine = liveMachine();
  const car = c.pw_get_telemetry(machine);
  if (!c.pw_get_game(machine).has_telemetry) return null;
  return (
    <Panel title="Telemetry" class={`telemetry ${car.valid ? "" : "idle"}`}>
      <div class="body">
        <div class="figures">
          <div>
            <small>mph</small>
            <b>{Math.round(car.speed_mph)}</b>
          </div>
          <div>
            <small>Gear</small>
            <b>{gearName(car.gear)}</b>
          </div>
        </div>
        <div class="bars">
          <small>Revs</small>
          <Bar value={car.rpm / (car.most_rpm || 1)} class="revs" />
          <small>Throttle</small>
          <Bar value={car.throttle} class="gain" />
          <small>Brake</small>
          <Bar value={car.brake} class="loss" />
          <small>Steering</small>
          <CentredBar value={car.steering} class="steering" />
        </div>
        <div class="grips">
          {car.axles.map((axle, index) => (
            <GripCircle key={index} axle={axle} name={index ? "Rear" : "Front"} />
          ))}
        </div>
      </div>
    </Panel>
  );
}
