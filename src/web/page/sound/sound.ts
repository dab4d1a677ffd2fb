import { effect } from "@preact/signals";
import { c, type Machine, viewBytes, withRoom } from "../core/core.ts";
import { say } from "../session/notices.ts";
import { era } from "../session/session.ts";
import { settings } from "../store/settings.ts";

const [SAMPLE_RATE, MOST_SAMPLES] = [48_000, 16_384];
let context: AudioContext | undefined;
let loudspeaker: AudioWorkletNode | undefined;
let prepared = "";

async function open(): Promise<void> {
  context = new AudioContext({ sampleRate: SAMPLE_RATE });
  // A page on a disc may not load a blob as a worklet.
  await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(SOUND_WORKLET)}`);
  const volume = new GainNode(context);
  loudspeaker = new AudioWorkletNode(context, "loudspeaker", { numberOfInputs: 0, outputChannelCount: [1] });
  loudspeaker.connect(volume).connect(context.destination);
  effect(() => {
    volume.gain.value = settings.value.muted ? 0 : (settings.value.volume / 100) ** 2;
  });
}

/** A browser allows sound only from a click or a key. */
export function wakeSound(): void {
  if (context) context.resume().catch(() => {});
  else
    open().catch(() =>
      say(isSecureContext ? "There is no sound in this browser" : "There is no sound on a page served without HTTPS"),
    );
}

/** Making sound takes time, so the machine makes none that would go unheard. */
export function prepareSound(machine: Machine, isWanted: boolean): void {
  const rate = isWanted && loudspeaker && context?.state === "running" ? SAMPLE_RATE : 0;
  // A new machine may lie where an old one did, but not in the same era.
  const wanted = `${machine} ${era.peek()} ${rate}`;
  if (wanted !== prepared) c.pw_set_sample_rate(machine, rate);
  prepared = wanted;
}

export function playSound(machine: Machine): void {
  withRoom("int16_t", MOST_SAMPLES, (room) => {
    const count = c.pw_take_samples(machine, room, MOST_SAMPLES);
    const { buffer } = viewBytes(room, count * Int16Array.BYTES_PER_ELEMENT).slice();
    if (count) loudspeaker?.port.postMessage(new Int16Array(buffer), [buffer]);
  });
}
