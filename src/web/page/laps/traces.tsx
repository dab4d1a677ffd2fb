// Two laps against distance: as plots, and as a map of where time was won and lost.
import { useMemo, useState } from "preact/hooks";
import uPlot from "uplot";
import { c, type Lap, type pw_lap_point } from "../core/core.ts";
import { clamp, count, gearName, signed } from "../format.ts";
import { summaryOf } from "../store/laps.ts";
import { Chart } from "../ui/chart.tsx";
import { Button, colour, Panel } from "../ui/parts.tsx";
import { Car, type Place, pointsOf, TrackMap } from "../ui/track_map.tsx";
import { cursorMetres } from "./choice.ts";

const [STATIONS, STATIONS_A_STRETCH, LEVEL_SECONDS] = [900, 15, 0.01];

/** Each lap's point at each of the same distances. */
export interface Stations {
  laps: Lap[];
  metres: number[];
  points: pw_lap_point[][];
}

export function stationsOf(laps: Lap[]): Stations {
  const length = summaryOf(laps[0] as Lap).metres;
  const metres = Array.from({ length: STATIONS + 1 }, (_, index) => (index * length) / STATIONS);
  return { laps, metres, points: laps.map((lap) => metres.map((at) => c.pw_lap_at_metres(lap, at))) };
}

interface Channel {
  name: string;
  /** The delta is of both laps, and each of the others of one. */
  of(point: pw_lap_point, rival?: pw_lap_point): number;
  text(value: number): string;
  height: number;
  isStepped?: boolean;
}

const whole = (value: number) => String(Math.round(value));
const DELTA: Channel = {
  name: "Delta, s",
  of: (point, rival = point) => point.seconds - rival.seconds,
  text: signed,
  height: 3,
};
const CHANNELS: Channel[] = [
  { name: "Speed, mph", of: ({ telemetry }) => telemetry.speed_mph, text: whole, height: 4 },
  { name: "Throttle, %", of: ({ telemetry }) => telemetry.throttle * 100, text: whole, height: 2 },
  { name: "Brake, %", of: ({ telemetry }) => telemetry.brake * 100, text: whole, height: 2 },
  { name: "Steering, %", of: ({ telemetry }) => telemetry.steering * 100, text: whole, height: 3 },
  {
    name: "Gear",
    of: ({ telemetry }) => telemetry.gear,
    text: (gear) => (Number.isInteger(gear) ? gearName(gear) : ""),
    height: 2.6,
    isStepped: true,
  },
];

const atCursor = ({ laps }: Stations) => laps.map((lap) => c.pw_lap_at_metres(lap, cursorMetres.value));
const metresText = (metres: number) => `${count(Math.round(metres))} m`;

function moveCursor({ metres }: Stations, to: number): void {
  cursorMetres.value = clamp(to, 0, metres.at(-1) ?? 0);
}

export function Traces({ stations }: { stations: Stations }) {
  const [zoom, setZoom] = useState<[number, number]>();
  // The cursor follows the mouse until a click pins it, so that it stays while the mouse goes to a button.
  const [isPinned, setPinned] = useState(false);
  const [own = [], rival] = stations.points;
  const plots = useMemo(() => {
    const plotOf = (channel: Channel, rows: number[][], colours: string[]) => ({
      channel,
      data: [stations.metres, ...rows.toReversed()] as uPlot.AlignedData,
      series: rows
        .map((_, row) => ({
          stroke: colour(colours[row] ?? ""),
          ...(channel.isStepped && { paths: uPlot.paths.stepped?.({ align: 1 }) }),
        }))
        .toReversed(),
    });
    return [
      ...(rival ? [plotOf(DELTA, [own.map((point, index) => DELTA.of(point, rival[index]))], ["text"])] : []),
      ...CHANNELS.map((channel) =>
        plotOf(
          channel,
          stations.points.map((points) => points.map((point) => channel.of(point))),
          ["first", "second"],
        ),
      ),
    ];
  }, [stations]);
  const [first, second] = atCursor(stations) as [pw_lap_point, pw_lap_point?];
  const point = (metres: number, isClick: boolean) => {
    if (isClick || !isPinned) moveCursor(stations, metres);
    if (isClick) setPinned(true);
  };
  return (
    <Panel
      title="Against distance"
      class="traces"
      tools={
        zoom ? (
          <Button label="Whole lap" onClick={() => setZoom(undefined)} />
        ) : (
          <span class="hint">Click to pin the cursor, drag to zoom</span>
        )
      }
    >
      <div class="plots" onPointerEnter={() => setPinned(false)}>
        {plots.map(({ channel, data, series }, index) => (
          <figure key={channel.name} style={{ flexGrow: channel.height }}>
            <figcaption>
              <small>{channel.name}</small>
              {channel === DELTA ? (
                <b class={DELTA.of(first, second) > 0 ? "loss" : "gain"}>{signed(DELTA.of(first, second))}</b>
              ) : (
                <>
                  <b class="first">{channel.text(channel.of(first))}</b>
                  {second && <b class="second">{channel.text(channel.of(second))}</b>}
                </>
              )}
            </figcaption>
            <Chart
              label={`${channel.name}, against distance`}
              data={data}
              series={series}
              xRange={zoom}
              yText={channel.text}
              xText={index === plots.length - 1 ? metresText : undefined}
              marker={cursorMetres.value}
              onPoint={point}
              onZoom={setZoom}
            />
          </figure>
        ))}
      </div>
      <footer>
        <input
          type="range"
          aria-label="Distance round the track"
          aria-valuetext={metresText(cursorMetres.value)}
          max={Math.floor(stations.metres.at(-1) ?? 0)}
          value={cursorMetres.value}
          onInput={({ currentTarget }) => moveCursor(stations, currentTarget.valueAsNumber)}
        />
        <output>{metresText(cursorMetres.value)}</output>
      </footer>
    </Panel>
  );
}

export function GainMap({ stations }: { stations: Stations }) {
  const [own = [], rival = own] = stations.points;
  const stretches = useMemo(
    () =>
      Array.from({ length: STATIONS / STATIONS_A_STRETCH }, (_, stretch) => {
        const [from, to] = [stretch * STATIONS_A_STRETCH, (stretch + 1) * STATIONS_A_STRETCH];
        const deltaAt = (index: number) => DELTA.of(own[index] as pw_lap_point, rival[index]);
        const lost = deltaAt(to) - deltaAt(from);
        const kind = Math.abs(lost) < LEVEL_SECONDS ? "level" : lost < 0 ? "first" : "second";
        return <polyline key={stretch} class={`stretch ${kind}`} points={pointsOf(own.slice(from, to + 1))} />;
      }),
    [stations],
  );
  const goNear = ({ x, y }: Place) => {
    const distances = own.map((point) => Math.hypot(point.x - x, point.y - y));
    moveCursor(stations, stations.metres[distances.indexOf(Math.min(...distances))] ?? 0);
  };
  const [first] = atCursor(stations) as [pw_lap_point];
  const ghost = stations.laps[1] && c.pw_lap_at_seconds(stations.laps[1], first.seconds);
  return (
    <Panel
      title="Map"
      class="gain-map"
      tools={
        !!ghost && (
          <span class="legend">
            <i class="first" />A faster
            <i class="second" />B faster
          </span>
        )
      }
    >
      <TrackMap line={own} onPoint={goNear}>
        {stretches}
        {ghost && <Car at={ghost} class="second" />}
        <Car at={first} class="first" />
      </TrackMap>
    </Panel>
  );
}
