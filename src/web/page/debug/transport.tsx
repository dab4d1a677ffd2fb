// Moving through time: the buttons, their keys, and the timeline.
import { ArrowDownToDot, ArrowUpFromDot, Pause, Play, RedoDot, StepBack, UndoDot, Waves } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import * as core from "../core/core.ts";
import { machineTime, percent } from "../format.ts";
import { startJob } from "../session/jobs.ts";
import { tryTo } from "../session/notices.ts";
import { era, session, watchMachine } from "../session/session.ts";
import { isMoving, move, seek, status, stop, stopOrResume } from "../session/work.ts";
import { Button } from "../ui/parts.tsx";
import { listBreakpoints } from "./breakpoints.tsx";
import { nameOf } from "./places.ts";
import { catchSkid } from "./skid.ts";
import { surveying } from "./surveys.ts";

const { c } = core;
const MARKS_ACROSS = 600;

/** Each goes by the letter of the monitor's command, and backwards with Shift. */
const MOTIONS = [
  { key: "C", label: "Continue backwards", icon: StepBack, motion: { kind: core.PW_REVERSE_CONTINUE } },
  { key: "F", label: "Step out backwards", icon: ArrowUpFromDot, motion: { kind: core.PW_REVERSE_FINISH } },
  {
    key: "N",
    label: "Step over backwards",
    icon: UndoDot,
    motion: { kind: core.PW_STEP_BACK, stride: core.PW_STRIDE_OVER },
  },
  {
    key: "S",
    label: "Step backwards",
    icon: ArrowDownToDot,
    motion: { kind: core.PW_STEP_BACK, stride: core.PW_STRIDE_INTO },
  },
  { key: "s", label: "Step", icon: ArrowDownToDot, motion: { kind: core.PW_STEP, stride: core.PW_STRIDE_INTO } },
  { key: "n", label: "Step over", icon: RedoDot, motion: { kind: core.PW_STEP, stride: core.PW_STRIDE_OVER } },
  { key: "f", label: "Step out", icon: ArrowUpFromDot, motion: { kind: core.PW_FINISH } },
];

const focusOn = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.focus();

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isTyping = target.matches("input:not([type=range], [type=checkbox]), select, dialog *");
  if (event.defaultPrevented || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const chosen = MOTIONS.find((motion) => motion.key === key);
  const others: Record<string, () => void> = {
    c: stopOrResume,
    escape: stop,
    g: focusOn(".code .go-to"),
    m: focusOn(".memory .go-to"),
    w: focusOn(".watches .adder"),
    "/": focusOn(".prompt input"),
  };
  if (!chosen && !Object.hasOwn(others, key)) return;
  event.preventDefault();
  tryTo(() => (chosen ? move(chosen.label, chosen.motion) : others[key]?.()));
}

/** The cycles at which the breakpoints are hit. Only the time that has not been searched yet is. */
function useHits(machine: core.Machine, length: number): number[] {
  const armed = listBreakpoints(machine)
    .filter(({ disabled }) => !disabled)
    .map(({ hits: _, ...rest }) => rest);
  const known = useMemo(() => ({ hits: [] as number[], to: 0 }), [era.value, JSON.stringify(armed)]);
  const [, redraw] = useState({});
  const [now, spacing] = [c.pw_cycles(machine), length / MARKS_ACROSS];
  const isDue = armed.length > 0 && !isMoving() && now > known.to + spacing;
  useEffect(() => {
    if (!isDue) return undefined;
    const search = surveying(
      () => c.pw_survey_hits(machine, null, { from: known.to, to: now }, spacing),
      (survey) => {
        const { result, count } = c.pw_surveyed_hits(survey);
        known.hits = [...known.hits, ...core.readStructs("pw_hit", result, count).map(({ cycle }) => cycle)];
        known.to = now;
        redraw({});
      },
    );
    return startJob("Marking breakpoints on the timeline", search, machine).cancel;
  }, [known, isDue]);
  return known.hits;
}

function Timeline() {
  const machine = watchMachine();
  const [start, now] = [c.pw_history_start(machine), c.pw_cycles(machine)];
  const length = Math.max(session.value.furthest, now, start + 1) - start;
  const hits = useHits(machine, length).filter((cycle) => cycle >= start);
  const scrub = (field: number) => seek(Math.min(start + field * core.PW_CYCLES_PER_FIELD, start + length));
  return (
    <div class="timeline">
      <small>{machineTime(start)}</small>
      <div class="track" style={{ "--done": percent((now - start) / length) }}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label={`${hits.length} breakpoint hits`}>
          <path d={hits.map((cycle) => `M${(cycle - start) / length} 0v1`).join("")} />
        </svg>
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={machineTime(now)}
          max={Math.ceil(length / core.PW_CYCLES_PER_FIELD)}
          value={Math.ceil((now - start) / core.PW_CYCLES_PER_FIELD)}
          onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
        />
      </div>
      <small>
        <b>{machineTime(now)}</b> / {machineTime(start + length)}
      </small>
    </div>
  );
}

export function Transport() {
  const machine = watchMachine();
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const buttons = (motions: typeof MOTIONS, isBack: boolean) =>
    motions.map(({ key, label, icon, motion }) => (
      <Button
        key={key}
        label={label}
        icon={icon}
        bare
        class={isBack ? "backwards" : ""}
        keys={isBack ? `Shift+${key}` : key.toUpperCase()}
        onClick={() => move(label, motion)}
      />
    ));
  const place = c.pw_reset_is_due(machine) ? "Power-on" : nameOf(machine, c.pw_get_register(machine, core.PW_PC));
  return (
    <div class="transport">
      <div class="motions" role="toolbar" aria-label="Run and step">
        <small class="backwards">Back</small>
        {buttons(MOTIONS.slice(0, 4), true)}
        <Button
          label={isMoving() ? "Stop" : "Continue"}
          icon={isMoving() ? Pause : Play}
          class="primary"
          keys="C"
          onClick={stopOrResume}
        />
        {buttons(MOTIONS.slice(4), false)}
      </div>
      <p class="status" role="status" title={status.value}>
        <b>{isMoving() ? "Running" : place}</b> {!isMoving() && status.value}
      </p>
      <Button
        label="Catch a skid"
        icon={Waves}
        class="skid shrinks"
        keys="starts Slipstream and stops it in a slide"
        onClick={catchSkid}
      />
      <Timeline />
    </div>
  );
}
