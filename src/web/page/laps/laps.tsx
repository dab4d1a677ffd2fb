import { BadgeCheck, Download, Flag, FolderOpen, Image, Pause, Play, Sheet } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { c, type Lap } from "../core/core.ts";
import { date, lapTime, signed, stem } from "../format.ts";
import { chooseFiles } from "../session/opening.ts";
import { byMerit, keptLaps, type LapEntry, lapAt, summaryOf } from "../store/laps.ts";
import { download, read } from "../store/library.ts";
import { Button, Panel } from "../ui/parts.tsx";
import { chosen, cursorMetres, pair } from "./choice.ts";
import { Cockpit } from "./cockpit.tsx";
import { driveDemonstration, verify } from "./driving.ts";
import { GainMap, stationsOf, Traces } from "./traces.tsx";

function LapRow({ entry: { key, lap } }: { entry: LapEntry }) {
  const { first, second } = pair.value;
  const time = lapTime(lap.seconds);
  const isComparable = !!first && c.pw_is_same_track(lap, first.lap.track, first.lap.metres);
  // Choosing for one letter the lap that has the other swaps them.
  const choose = (one: string | undefined, other: string | undefined) => () => {
    chosen.value = one === other ? { first: second?.key, second: first?.key } : { first: one, second: other };
  };
  return (
    <li>
      <div class="about">
        <b>{time}</b>
        <small title={`${date(lap.date * 1000)}, ${lap.setup}`}>
          {lap.flaws ? c.pw_flaw_text(lap.flaws) : `${lap.controller} · ${date(lap.date * 1000)}`}
        </small>
      </div>
      <button
        type="button"
        class="letter first"
        aria-label={`${time} as lap A`}
        aria-pressed={key === first?.key}
        onClick={choose(key, second?.key)}
      >
        A
      </button>
      <button
        type="button"
        class="letter second"
        aria-label={`${time} as lap B`}
        aria-pressed={key === second?.key}
        disabled={!isComparable}
        onClick={choose(first?.key, key)}
      >
        B
      </button>
    </li>
  );
}

function LapList() {
  const tracks = new Map<string, LapEntry[]>();
  for (const entry of keptLaps()) {
    const name = `${entry.lap.game} · ${entry.lap.track}`;
    tracks.set(name, [...(tracks.get(name) ?? []), entry]);
  }
  return (
    <Panel
      title="Laps"
      class="lap-list"
      tools={<Button label="Open laps" icon={FolderOpen} bare onClick={chooseFiles} />}
    >
      <div class="scrolls">
        {[...tracks].map(([name, entries]) => (
          <section key={name}>
            <h3>{name}</h3>
            <ul>
              {entries.sort(byMerit).map((entry) => (
                <LapRow key={entry.key} entry={entry} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Panel>
  );
}

/** Moves the cursor as lap A was driven. */
function Watch({ lap }: { lap: Lap }) {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying) return undefined;
    const { seconds: whole } = summaryOf(lap);
    const from = c.pw_lap_at_metres(lap, cursorMetres.peek()).seconds;
    const start = performance.now() / 1000 - (from > whole - 1 ? 0 : from);
    let request = requestAnimationFrame(function tick() {
      const seconds = performance.now() / 1000 - start;
      cursorMetres.value = Math.max(c.pw_lap_at_seconds(lap, seconds).metres, 0);
      if (seconds < whole) request = requestAnimationFrame(tick);
      else setPlaying(false);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, lap]);
  return (
    <Button
      label={isPlaying ? "Pause" : "Watch"}
      icon={isPlaying ? Pause : Play}
      class="primary"
      onClick={() => setPlaying(!isPlaying)}
    />
  );
}

function Sectors({ laps: [own, rival], entry: { key, name } }: { laps: [Lap, Lap?]; entry: LapEntry }) {
  const timesOf = (lap: Lap) => [...summaryOf(lap).sectors, summaryOf(lap).seconds];
  const [times, others] = [timesOf(own), rival && timesOf(rival)];
  return (
    <Panel title="Sectors" class="sector-table" tools={<Watch lap={own} />}>
      <div class="body">
        <table>
          <thead>
            <tr>
              <td />
              <th class="first">A</th>
              {others && (
                <>
                  <th class="second">B</th>
                  <th>Delta</th>
                </>
              )}
            </tr>
          </thead>
          <tbody>
            {times.map((seconds, row) => {
              const [isWhole, other] = [row === times.length - 1, others?.[row]];
              const text = (time: number) => (isWhole ? lapTime(time) : time.toFixed(2));
              return (
                <tr key={row}>
                  <th>{isWhole ? "Lap" : `S${row + 1}`}</th>
                  <td>{text(seconds)}</td>
                  {other !== undefined && (
                    <>
                      <td>{text(other)}</td>
                      <td class={seconds > other ? "loss" : "gain"}>{signed(seconds - other)}</td>
                    </>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
        <div class="actions">
          <Button label="Lap A" icon={Download} keys="its file" onClick={async () => download(name, await read(key))} />
          <Button
            label="CSV"
            icon={Sheet}
            keys="lap A's samples"
            onClick={() => download(`${stem(name)}.csv`, c.pw_lap_csv(own) ?? "")}
          />
          {rival && (
            <Button
              label="SVG"
              icon={Image}
              keys="the comparison"
              onClick={() => download(`${stem(name)}.svg`, c.pw_lap_compare(rival, own) ?? "")}
            />
          )}
          <Button
            label="Verify"
            icon={BadgeCheck}
            keys="drive lap A again from its inputs"
            onClick={() => verify(own)}
          />
        </div>
      </div>
    </Panel>
  );
}

const NoLaps = () => (
  <div class="welcome">
    <Flag size={40} aria-hidden="true" />
    <h2>Find where the time goes</h2>
    <p>
      Every lap that you finish is kept here, to lay over another: speed, pedals and steering against distance, with the
      view from both cars.
    </p>
    <div class="actions">
      <Button label="Let Slipstream drive two laps" icon={Play} class="primary" onClick={driveDemonstration} />
      <Button label="Open laps" icon={FolderOpen} onClick={chooseFiles} />
    </div>
  </div>
);

export function Laps() {
  const { first, second } = pair.value;
  const [own, rival] = [lapAt(first?.key), lapAt(second?.key)];
  const stations = useMemo(() => own && stationsOf(rival ? [own, rival] : [own]), [own, rival]);
  if (!first) return <NoLaps />;
  return (
    <>
      <div class="rail choosing">
        {own && <Sectors laps={[own, rival]} entry={first} />}
        <LapList />
      </div>
      {own && stations && (
        <>
          <Traces stations={stations} />
          <div class="rail seeing">
            <GainMap stations={stations} />
            <Cockpit key={`A${own}`} lap={own} letter="A" class="first" />
            {rival && <Cockpit key={`B${rival}`} lap={rival} letter="B" class="second" />}
          </div>
        </>
      )}
    </>
  );
}
