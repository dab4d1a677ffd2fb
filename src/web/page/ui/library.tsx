import { Download, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { c } from "../core/core.ts";
import { date, lapTime, size } from "../format.ts";
import { showLap } from "../laps/choice.ts";
import { loadState } from "../session/saves.ts";
import { insertImage, startImage, startSlipstream } from "../session/starting.ts";
import { inTurn } from "../session/work.ts";
import { downloadAll } from "../store/backup.ts";
import { download, type Entry, entriesOf, forget, type Kind, read, unstored } from "../store/library.ts";
import { Button, Dialog, Empty, openDialog, Segments } from "./parts.tsx";

const SHELVES: { name: string; kinds: Kind[]; hint: string }[] = [
  { name: "Saves", kinds: ["state"], hint: "Alt+S saves the whole machine. Each game is also kept as you left it." },
  { name: "Games", kinds: ["image"], hint: "Each disc or tape that you open stays here." },
  {
    name: "Written discs",
    kinds: ["disc"],
    hint: "What a program writes to a disc is kept here, and comes back with the disc.",
  },
  { name: "Laps", kinds: ["lap"], hint: "Every lap that you finish is kept here." },
  {
    name: "Notes",
    kinds: ["notes", "symbols", "profile"],
    hint: "Your labels, comments, symbols, sources and profiles.",
  },
  { name: "Files", kinds: ["output"], hint: "What the console writes: logs, traces, dumps and screenshots." },
  { name: "ROMs", kinds: ["rom"], hint: "pitwall has firmware of its own. To use Acorn's, drop its ROMs on the page." },
];

const close = () => openDialog(undefined);
const thenClose = (action: () => unknown) => () => {
  close();
  return action();
};

function Actions({ entry }: { entry: Entry }) {
  const file = async () => ({ name: entry.name, bytes: await read(entry.key) });
  if (entry.kind === "state") return <Button label="Load" onClick={thenClose(() => loadState(entry))} />;
  if (entry.kind === "lap") return <Button label="Analyse" onClick={thenClose(() => showLap(entry.key))} />;
  if (entry.kind !== "image" && entry.kind !== "disc") return null;
  return (
    <>
      <Button label="Start" onClick={thenClose(() => inTurn(async () => startImage(await file())))} />
      {[0, 1].map((drive) => (
        <Button
          key={drive}
          label={`Drive ${drive}`}
          class="quiet"
          onClick={thenClose(() => inTurn(async () => insertImage(await file(), drive)))}
        />
      ))}
    </>
  );
}

function Row({ entry }: { entry: Entry }) {
  const [isAsking, setAsking] = useState(false);
  const { key, name, thumbnail, lap } = entry;
  const title = lap ? `${lap.track}  ${lapTime(lap.seconds)}` : (entry.title ?? name);
  return (
    <li>
      {thumbnail && <img src={thumbnail} alt="" />}
      <div class="about">
        <b>{title}</b>
        <small>
          {date(entry.date)} · {size(entry.size)}
          {!!lap?.flaws && ` · ${c.pw_flaw_text(lap.flaws)}`}
          {unstored.value.has(key) && <em> · only in this tab</em>}
        </small>
      </div>
      <div class="actions">
        {isAsking ? (
          <>
            <Button label="Delete for good" class="danger" onClick={() => forget(key)} />
            <Button label="Keep" onClick={() => setAsking(false)} />
          </>
        ) : (
          <>
            <Actions entry={entry} />
            <Button
              label={`Download ${name}`}
              icon={Download}
              bare
              onClick={async () => download(name, await read(key))}
            />
            <Button label={`Delete ${name}`} icon={Trash2} bare onClick={() => setAsking(true)} />
          </>
        )}
      </div>
    </li>
  );
}

export function Library() {
  const [shelf, setShelf] = useState(SHELVES[0] as (typeof SHELVES)[0]);
  const entries = entriesOf(...shelf.kinds);
  const hasSlipstream = shelf.kinds.includes("image");
  return (
    <Dialog
      title="Library"
      onClose={close}
      tools={<Button label="Download everything" icon={Download} class="quiet shrinks" onClick={downloadAll} />}
    >
      <Segments label="Shelf" value={shelf} options={SHELVES.map((each) => [each, each.name])} onChange={setShelf} />
      <p class="hint">{shelf.hint}</p>
      <ul class="shelf">
        {hasSlipstream && (
          <li>
            <div class="about">
              <b>Slipstream</b>
              <small>built in</small>
            </div>
            <Button label="Start" onClick={thenClose(() => inTurn(startSlipstream))} />
          </li>
        )}
        {entries.map((entry) => (
          <Row key={entry.key} entry={entry} />
        ))}
      </ul>
      {!entries.length && !hasSlipstream && <Empty>Nothing here yet.</Empty>}
    </Dialog>
  );
}
