import { useSignalEffect } from "@preact/signals";
import {
  ArchiveRestore,
  Bug,
  Camera,
  FastForward,
  Keyboard,
  Maximize,
  Pause,
  Play as PlayIcon,
  Rewind,
  Save,
  Volume2,
  VolumeX,
} from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import * as core from "../core/core.ts";
import { catchSkid } from "../debug/skid.ts";
import { chordOf, HOTKEYS, type Hotkey } from "../input/hotkeys.ts";
import { ownKeys } from "../input/keyboard.ts";
import { frame, REWIND, speed } from "../session/clock.ts";
import { titleOf } from "../session/saves.ts";
import { isRunning, session, watchMachine } from "../session/session.ts";
import { restart } from "../session/starting.ts";
import { isMoving, resume } from "../session/work.ts";
import { settings } from "../store/settings.ts";
import { keyLabel } from "../ui/own_keys.tsx";
import { Button, dialog, KeyList, Panel, Select } from "../ui/parts.tsx";
import { paint, steadyFraming } from "../ui/picture.ts";
import { BestLaps, Telemetry, Timing } from "./instruments.tsx";
import { ScreenKeyboard, TouchControls } from "./touch.tsx";

const { c } = core;
const LIGHTS = [
  [core.PW_LIGHT_CAPS_LOCK, "Caps"],
  [core.PW_LIGHT_SHIFT_LOCK, "Shift"],
  [core.PW_LIGHT_CASSETTE, "Tape"],
  [core.PW_LIGHT_DRIVE_0, "Drive 0"],
  [core.PW_LIGHT_DRIVE_1, "Drive 1"],
] as const;

const focusPicture = () => document.querySelector<HTMLElement>(".takes-keys")?.focus({ preventScroll: true });

function Stage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frameOf] = useState(steadyFraming);
  useSignalEffect(() => {
    void frame.value;
    const machine = watchMachine();
    const area = frameOf(machine);
    paint(canvas.current, c.pw_pixels(machine), area);
    canvas.current?.parentElement?.style.setProperty("--shape", String(area.width / area.height));
  });
  useLayoutEffect(focusPicture, [session.value, dialog.value]);
  return (
    <div
      class="stage takes-keys"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it takes the focus.
      tabIndex={0}
      aria-label="The BBC Micro. It takes every key; Shift+Tab leaves it"
    >
      <canvas ref={canvas} class={settings.value.sharp ? "sharp" : ""} />
      {speed.value !== 1 && <span class="badge">{speed.value === REWIND ? "Rewinding" : "Fast-forward"}</span>}
      {!isMoving() && speed.value === 1 && (
        <Button
          label="Paused: carry on"
          icon={PlayIcon}
          class="primary paused"
          onClick={() => {
            resume();
            focusPicture();
          }}
        />
      )}
    </div>
  );
}

function Lights() {
  const machine = watchMachine();
  const lit = c.pw_lights(machine);
  return (
    <div class="lights">
      <span class="hint">{c.pw_get_hint(machine)}</span>
      {LIGHTS.map(([light, name]) => (
        <span key={name} class={`light ${(lit >> light) & 1 ? "lit" : ""}`}>
          {name}
        </span>
      ))}
    </div>
  );
}

function Controls({ hasKeyboard, onKeyboard }: { hasKeyboard: boolean; onKeyboard(): void }) {
  const button = (hotkey: Hotkey, icon: typeof Pause, label = hotkey.label) => (
    <Button
      label={label}
      icon={icon}
      bare
      keys={chordOf(hotkey)}
      {...(hotkey.end
        ? { onHold: (isDown: boolean) => (isDown ? hotkey.run() : hotkey.end?.()) }
        : { onClick: hotkey.run })}
    />
  );
  return (
    // A click gives the keys back to the game, but a keyboard user keeps their place.
    <div class="controls" role="toolbar" aria-label="Machine" onPointerUp={focusPicture}>
      {button(HOTKEYS.pause, isRunning.value ? Pause : PlayIcon, isRunning.value ? "Pause" : "Carry on")}
      {button(HOTKEYS.rewind, Rewind)}
      {button(HOTKEYS.fast, FastForward)}
      <hr />
      {button(HOTKEYS.save, Save)}
      {button(HOTKEYS.load, ArchiveRestore)}
      {button(HOTKEYS.screenshot, Camera)}
      <hr />
      <Button label="Keyboard" icon={Keyboard} bare pressed={hasKeyboard} onClick={onKeyboard} />
      {button(HOTKEYS.mute, settings.value.muted ? VolumeX : Volume2, settings.value.muted ? "Unmute" : "Mute")}
      {document.fullscreenEnabled && button(HOTKEYS.fullScreen, Maximize)}
      <Lights />
    </div>
  );
}

function Game() {
  const game = c.pw_get_game(watchMachine());
  const rows = (game.help ?? "")
    .split("\n")
    .filter(Boolean)
    .map((row) => row.split("\t").reverse());
  const own = Object.entries(ownKeys()).map(([code, name]) => [`Your key for ${name}`, keyLabel(code)]);
  const tracks = core.readTexts(game.tracks, game.track_count);
  return (
    <Panel title={titleOf(session.value)} class="game">
      <div class="body">
        {tracks.length > 1 && (
          <Select
            label="Start on a track"
            value={game.track}
            onChange={(track) => track && restart({ track })}
            options={[
              ...(game.track ? [] : [[null, "Start on a track…"] as const]),
              ...tracks.map((track) => [track, track] as const),
            ]}
          />
        )}
        <KeyList rows={[...rows, ...own]} />
        <p class="hint">
          {!rows.length && "Your keyboard is the BBC's, and a pad is its joystick. "}F10 is f0, F12 is Break and End is
          Copy. Settings changes any key.
        </p>
      </div>
    </Panel>
  );
}

const Invitation = () => (
  <Panel title="Under the bonnet" class="invitation">
    <div class="body">
      <p class="hint">
        Stop Slipstream's tyre model in the middle of a slide, and step through it forwards and backwards.
      </p>
      <Button label="Catch a skid" icon={Bug} onClick={catchSkid} />
    </div>
  </Panel>
);

export function Play() {
  const [hasKeyboard, setKeyboard] = useState(false);
  return (
    <>
      <div class="cabinet">
        <Stage />
        {hasKeyboard ? <ScreenKeyboard /> : <TouchControls />}
        <Controls hasKeyboard={hasKeyboard} onKeyboard={() => setKeyboard(!hasKeyboard)} />
      </div>
      <Telemetry />
      <div class="rail instruments">
        <Timing />
        <BestLaps />
      </div>
      <div class="rail help">
        <Game />
        <Invitation />
      </div>
    </>
  );
}
