// A track from above, as a lap drew it.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { c, type Lap, type pw_lap_point } from "../core/core.ts";
import { summaryOf } from "../store/laps.ts";

export type Place = Pick<pw_lap_point, "x" | "y">;

/** Enough places to draw it by, however long it took. */
export function outlineOf(lap: Lap): Place[] {
  const PLACES = 500;
  const { metres } = summaryOf(lap);
  return Array.from({ length: PLACES + 1 }, (_, index) => c.pw_lap_at_metres(lap, (index * metres) / PLACES));
}

export const pointsOf = (places: Place[]) => places.map(({ x, y }) => `${x.toFixed(1)},${(-y).toFixed(1)}`).join(" ");

/** A dot whose size does not follow the map's scale. */
export const Car = ({ at, class: kind }: { at: Place; class: string }) => (
  <>
    <path class="car outline" d={`M${at.x} ${-at.y}h0`} />
    <path class={`car ${kind}`} d={`M${at.x} ${-at.y}h0`} />
  </>
);

export function TrackMap({
  line,
  leastMetres = 0,
  children,
  onPoint,
}: {
  line: Place[];
  leastMetres?: number;
  children: ComponentChildren;
  onPoint?(at: Place): void;
}) {
  const span = (values: number[]) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const margin = Math.max(20 + (most - least) / 16, (leastMetres - (most - least)) / 2);
    return [least - margin, most - least + 2 * margin];
  };
  // A line that is being driven grows in place.
  const [[left, width], [top, height], road] = useMemo(
    () => [span(line.map(({ x }) => x)), span(line.map(({ y }) => -y)), pointsOf(line)] as const,
    [line, line.length, leastMetres],
  );
  const point = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      (currentTarget as SVGSVGElement).getScreenCTM()?.inverse(),
    );
    onPoint?.({ x, y: -y });
  };
  return (
    <svg
      class="track-map"
      role="img"
      aria-label="Map of the track"
      viewBox={`${left} ${top} ${width} ${height}`}
      onPointerDown={point}
      onPointerMove={(event) => event.buttons && point(event)}
    >
      <polyline class="road" points={road} />
      {line[0] && <path class="start" d={`M${line[0].x} ${-line[0].y}h0`} />}
      {children}
    </svg>
  );
}
