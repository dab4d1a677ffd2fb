// uPlot, in the page's colours, with a marker that the caller places.
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { colour, useSize } from "./parts.tsx";

interface ChartProps {
  label: string;
  data: uPlot.AlignedData;
  /** A new array makes a new chart. */
  series: uPlot.Series[];
  /** Without it, there is no axis along the bottom. */
  xText?(value: number): string;
  xRange?: [number, number];
  /** Without it, there is no axis at the side, and each series has a scale of its own. */
  yText?(value: number): string;
  marker?: number;
  onPoint(x: number, isClick: boolean): void;
  onZoom?(range: [number, number] | undefined): void;
}

function axis(text: ((value: number) => string) | undefined, size: number, space: number): uPlot.Axis {
  return {
    size: text ? size : 0,
    space,
    stroke: colour("dim"),
    font: `11px ${colour("sans")}`,
    gap: 4,
    ticks: { show: false },
    grid: { stroke: colour("grid"), width: 1 },
    values: (_, values) => values.map((value) => text?.(value) ?? ""),
  };
}

export function Chart(props: ChartProps) {
  const { label, data, series, xText, xRange, yText, marker } = props;
  const [box, line, plot, latest] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLElement>(null),
    useRef<uPlot | null>(null),
    useRef(props),
  ];
  const { width, height } = useSize(box);
  latest.current = props;

  const placeMarker = () => {
    const [chart, at] = [plot.current, latest.current.marker];
    const x = chart && at !== undefined ? chart.valToPos(at, "x") : -1;
    const isShown = !!chart && x >= 0 && x <= chart.over.clientWidth + 1;
    Object.assign(line.current?.style ?? {}, {
      display: isShown ? "" : "none",
      left: `${x + (chart?.over.offsetLeft ?? 0)}px`,
    });
  };

  useLayoutEffect(() => {
    if (!width || !box.current) return undefined;
    const chart = new uPlot(
      {
        width,
        height,
        legend: { show: false },
        padding: [6, 10, xText ? 0 : 6, yText ? 0 : 10],
        scales: { x: { time: false, range: (_, least, most) => latest.current.xRange ?? [least, most] } },
        cursor: { x: false, y: false, points: { show: false }, drag: { x: !!props.onZoom, setScale: false, dist: 8 } },
        axes: [axis(xText, 24, 80), { ...axis(yText, 46, 24), show: !!yText }],
        series: [
          {},
          ...series.map((one, index) => ({
            width: 1.5,
            points: { show: false },
            scale: yText ? "y" : `y${index}`,
            ...one,
          })),
        ],
        hooks: {
          draw: [placeMarker],
          setSelect: [
            (self) => {
              const { left, width: across } = self.select;
              if (across) latest.current.onZoom?.([self.posToVal(left, "x"), self.posToVal(left + across, "x")]);
              self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
            },
          ],
        },
      },
      latest.current.data,
      box.current,
    );
    const point = (isClick: boolean) => (event: MouseEvent) =>
      latest.current.onPoint(chart.posToVal(event.offsetX, "x"), isClick);
    Object.assign(chart.over, {
      onpointermove: point(false),
      onclick: point(true),
      ondblclick: () => latest.current.onZoom?.(undefined),
    });
    plot.current = chart;
    return () => chart.destroy();
  }, [series, width, height]);
  useLayoutEffect(() => plot.current?.setData(data), [data, xRange?.[0], xRange?.[1]]);
  useLayoutEffect(placeMarker, [marker]);

  return (
    <div class="chart" ref={box} role="img" aria-label={label}>
      <i class="marker" ref={line} />
    </div>
  );
}
