// Expressions: their values now, and over the last seconds.
import { ChartLine, X } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type uPlot from "uplot";
import {
  attempt,
  CoreError,
  c,
  type Machine,
  PW_CYCLES_PER_FIELD,
  PW_CYCLES_PER_SECOND,
  viewBytes,
  withTexts,
} from "../core/core.ts";
import { hex, lapTime } from "../format.ts";
import { onField } from "../session/clock.ts";
import { startJob } from "../session/jobs.ts";
import { era, session, watchMachine } from "../session/session.ts";
import { isMoving, seek } from "../session/work.ts";
import { changeSettings, type Settings, settings } from "../store/settings.ts";
import { Chart } from "../ui/chart.tsx";
import { Button, colour, Empty, Entry, Panel, Segments } from "../ui/parts.tsx";
import { useEarlier } from "./processor.tsx";
import { surveying } from "./surveys.ts";

type Watch = Settings["watches"][string][number];
/** The cycle, and then a value for each expression. */
type Sample = (number | null)[];

const INKS = ["first", "second", "violet", "gain", "loss", "orange"];
const [SAMPLES, NO_VALUE] = [1000, -(2n ** 63n)];

export const watchesNow = () => settings.value.watches[session.value.game] ?? [];
export const setWatches = (watches: Watch[]) =>
  changeSettings({ watches: { ...settings.value.watches, [session.value.game]: watches } });
const evaluate = (machine: Machine, expression: string) => attempt(() => c.pw_evaluate(machine, expression).value);
const plottedNow = (machine: Machine) =>
  watchesNow()
    .filter(({ plotted, expression }) => plotted && !(evaluate(machine, expression) instanceof CoreError))
    .slice(0, INKS.length);

export function Watches() {
  const machine = watchMachine();
  const [watches, plotted] = [watchesNow(), plottedNow(machine)];
  const values = watches.map(({ expression }) => evaluate(machine, expression));
  const earlier = useEarlier(machine, values);
  const add = (expression: string) => {
    c.pw_evaluate(machine, expression);
    setWatches([...watches, { expression, plotted: true }]);
  };
  return (
    <Panel title="Watches" class="watches">
      <ul class="list scrolls">
        {watches.map((watch, index) => {
          const [{ expression }, value] = [watch, values[index] ?? 0n];
          const toggle = () => setWatches(watches.with(index, { expression, plotted: !watch.plotted }));
          return (
            <li key={index}>
              <Button
                label={`Plot ${expression}`}
                icon={ChartLine}
                bare
                class={INKS[plotted.indexOf(watch)]}
                pressed={watch.plotted}
                onClick={toggle}
              />
              <span class="name" title={expression}>
                {expression}
              </span>
              {value instanceof CoreError ? (
                <span class="loss" title={value.message}>
                  no value
                </span>
              ) : (
                <output aria-live="off" class={value === earlier[index] ? "" : "changed"}>
                  {String(value)}
                  <small>{value >= 0 && `&${hex(value)}`}</small>
                </output>
              )}
              <Button
                label={`Remove ${expression}`}
                icon={X}
                bare
                onClick={() => setWatches(watches.toSpliced(index, 1))}
              />
            </li>
          );
        })}
      </ul>
      <Entry label="Add a watch" placeholder="Expression, such as ?&70" class="adder" onEnter={add} />
    </Panel>
  );
}

function surveySamples(machine: Machine, expressions: string[], cycles: number) {
  const span = { from: Math.max(c.pw_cycles(machine) - cycles, 0), to: c.pw_cycles(machine) };
  const width = expressions.length + 1;
  return surveying(
    () =>
      withTexts(expressions, (list) =>
        c.pw_survey_samples(machine, list, expressions.length, null, span, cycles / SAMPLES),
      ),
    (survey): Sample[] => {
      const { result, rows } = c.pw_surveyed_samples(survey);
      const cells = new BigInt64Array(viewBytes(result, rows * width * BigInt64Array.BYTES_PER_ELEMENT).slice().buffer);
      return Array.from({ length: rows }, (_, row) =>
        Array.from(cells.subarray(row * width, (row + 1) * width), (cell) => (cell === NO_VALUE ? null : Number(cell))),
      );
    },
  );
}

/** The past is surveyed when the machine stops outside what is known, and added to each field while it runs. */
function useSamples(machine: Machine, expressions: string[], cycles: number): Sample[] {
  const known = useMemo(() => ({ samples: [] as Sample[] }), [era.value, String(expressions), cycles]);
  const [, redraw] = useState({});
  const now = c.pw_cycles(machine);
  const isKnown =
    now >= (known.samples[0]?.[0] ?? Infinity) &&
    now <= (known.samples.at(-1)?.[0] ?? 0) + PW_CYCLES_PER_FIELD + cycles / SAMPLES;
  const isStill = !isMoving();
  useEffect(() => {
    if (!expressions.length || isKnown || !isStill) return undefined;
    const job = startJob("Plotting the past", surveySamples(machine, expressions, cycles), machine);
    job.result.then((samples) => samples && redraw({ ...Object.assign(known, { samples }) }));
    return job.cancel;
  }, [known, isKnown || !isStill || now]);
  useEffect(() => {
    const sample = () => {
      const at = c.pw_cycles(session.value.machine);
      const values = expressions.map((expression) => evaluate(session.value.machine, expression));
      const recent = known.samples.filter(([then]) => (then ?? 0) < at && (then ?? 0) > at - cycles);
      known.samples = [...recent, [at, ...values.map((value) => (value instanceof CoreError ? null : Number(value)))]];
    };
    onField.add(sample);
    return () => onField.delete(sample);
  }, [known]);
  return known.samples;
}

export function Plots() {
  const machine = watchMachine();
  const [seconds, setSeconds] = useState(10);
  const expressions = plottedNow(machine).map(({ expression }) => expression);
  const samples = useSamples(machine, expressions, seconds * PW_CYCLES_PER_SECOND);
  const series = useMemo(
    () => expressions.map((_, index) => ({ stroke: colour(INKS[index] ?? "") })),
    [expressions.length],
  );
  const data = useMemo(
    () => [
      samples.map(([at]) => (at ?? 0) / PW_CYCLES_PER_SECOND),
      ...expressions.map((_, index) => samples.map((sample) => sample[index + 1])),
    ],
    [samples],
  );
  return (
    <Panel
      title="Over time"
      class="over-time"
      tools={
        <>
          <span class="legend">
            {expressions.map((expression, index) => (
              <span key={index}>
                <i class={INKS[index]} />
                {expression}
              </span>
            ))}
          </span>
          <Segments
            label="Span"
            value={seconds}
            options={[
              [2, "2 s"],
              [10, "10 s"],
              [60, "60 s"],
            ]}
            onChange={setSeconds}
          />
        </>
      }
    >
      {expressions.length ? (
        <Chart
          label="The watches over time; a click goes to that moment"
          data={data as uPlot.AlignedData}
          series={series}
          xText={lapTime}
          marker={c.pw_cycles(machine) / PW_CYCLES_PER_SECOND}
          onPoint={(at, isClick) => isClick && seek(at * PW_CYCLES_PER_SECOND)}
        />
      ) : (
        <Empty>Add a watch to see how it came to its value.</Empty>
      )}
    </Panel>
  );
}
