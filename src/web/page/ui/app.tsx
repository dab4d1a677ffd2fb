// The frame round the three screens.
import { Bug, ChartSpline, FolderOpen, Gamepad2, LibraryBig, Settings2, TriangleAlert } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { Debug } from "../debug/debug.tsx";
import { chordOf, HOTKEYS } from "../input/hotkeys.ts";
import { Laps } from "../laps/laps.tsx";
import { Play } from "../play/play.tsx";
import { isHeld } from "../session/clock.ts";
import { archive, chooseFiles, openDropped } from "../session/opening.ts";
import { titleOf } from "../session/saves.ts";
import { session, view } from "../session/session.ts";
import { startImage } from "../session/starting.ts";
import { inTurn } from "../session/work.ts";
import { downloadAll } from "../store/backup.ts";
import { storageProblem } from "../store/library.ts";
import { Library } from "./library.tsx";
import { Notices } from "./notices.tsx";
import { Button, Dialog, dialog, openDialog } from "./parts.tsx";
import { Settings } from "./settings.tsx";

const SCREENS = [
  { name: "play", label: "Play", icon: Gamepad2, Screen: Play },
  { name: "debug", label: "Debug", icon: Bug, Screen: Debug },
  { name: "laps", label: "Laps", icon: ChartSpline, Screen: Laps },
] as const;

function TopBar() {
  const title = titleOf(session.value);
  useEffect(() => {
    document.title = `${title} · pitwall`;
  }, [title]);
  return (
    <header class="top-bar">
      <h1>
        <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
        <span>pitwall</span>
      </h1>
      <nav aria-label="Screens">
        {SCREENS.map(({ name, label, icon }) => (
          <Button
            key={name}
            label={label}
            icon={icon}
            class="tab"
            pressed={view.value === name}
            onClick={() => {
              view.value = name;
            }}
          />
        ))}
      </nav>
      <span class="now-playing">{title}</span>
      <Button label="Open" icon={FolderOpen} class="quiet shrinks" keys={chordOf(HOTKEYS.open)} onClick={chooseFiles} />
      <Button label="Library" icon={LibraryBig} class="quiet shrinks" onClick={() => openDialog("library")} />
      <Button
        label="Settings"
        icon={Settings2}
        class="quiet shrinks"
        keys={chordOf(HOTKEYS.help)}
        onClick={() => openDialog("settings")}
      />
    </header>
  );
}

function StorageWarning() {
  if (!storageProblem.value) return null;
  return (
    <div class="warning" role="alert">
      <TriangleAlert size={16} aria-hidden="true" />
      <p>
        <b>{storageProblem.value}</b> New saves, disc writes, laps and notes may last only until this tab closes.
      </p>
      <Button label="Download everything" onClick={downloadAll} />
    </div>
  );
}

function ArchiveChooser() {
  const file = archive.value;
  const close = () => {
    archive.value = undefined;
  };
  if (!file) return null;
  return (
    <Dialog title={`Choose from ${file.name}`} onClose={close}>
      <div class="members">
        {file.members.map(({ member, title }) => (
          <Button
            key={member}
            label={title ? `${member}  ${title}` : member}
            onClick={() => {
              close();
              return inTurn(() => startImage(file, member));
            }}
          />
        ))}
      </div>
    </Dialog>
  );
}

function DropTarget() {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false));
    addEventListener("drop", (event) => {
      setOver(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openDropped(event.dataTransfer.files);
    });
  }, []);
  return isOver ? <div class="drop-target">Drop a disc, tape, zip, listing, state, lap, symbols or source</div> : null;
}

/** A fault in one screen must leave the others, and the library, within reach. */
function Guarded({ screen: Screen }: { screen: FunctionComponent }) {
  const [fault, tryAgain] = useErrorBoundary((error) => reportError(error));
  if (!fault) return <Screen />;
  return (
    <div class="welcome" role="alert">
      <p>This screen could not be drawn: {String(fault)}</p>
      <Button label="Try again" onClick={tryAgain} />
    </div>
  );
}

export function App() {
  const { Screen, label } = SCREENS.find(({ name }) => name === view.value) ?? SCREENS[0];
  return (
    <>
      <TopBar />
      <StorageWarning />
      <main class={view.value} aria-label={label}>
        <Guarded key={label} screen={Screen} />
      </main>
      {dialog.value === "library" && <Library />}
      {dialog.value === "settings" && <Settings />}
      <ArchiveChooser />
      {!isHeld.value && <Notices />}
      <DropTarget />
    </>
  );
}
