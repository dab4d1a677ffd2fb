// On the audio thread. The machine keeps the page's time and the loudspeaker its own, so the sound is stretched a little
// to keep about the same amount waiting.

const SIZE = 1 << 16;
const [LEAST_WAITING, MOST_WAITING, MORE_AFTER_GAP] = [0.055, 0.14, 0.015].map((seconds) => seconds * sampleRate) as [
  number,
  number,
  number,
];
const [MOST_STRETCH, FADE] = [0.005, 0.995];

class Loudspeaker extends AudioWorkletProcessor {
  private readonly ring = new Float32Array(SIZE);
  private written = 0;
  private played = 0;
  private wanted = LEAST_WAITING;
  private usual = LEAST_WAITING;
  private isPlaying = false;
  private dryBlocks = Infinity;
  private level = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Int16Array>) => {
      // A short silence was a gap, and a long one a pause.
      if (!this.isPlaying && this.dryBlocks < 20) this.wanted = Math.min(this.wanted + MORE_AFTER_GAP, MOST_WAITING);
      this.dryBlocks = Infinity;
      for (const sample of data) this.ring[this.written++ % SIZE] = sample / 32768;
      if (this.written - this.played > 2 * MOST_WAITING) this.played = this.written - this.wanted;
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const output = outputs[0]?.[0] ?? [];
    const waiting = this.written - this.played;
    this.isPlaying ||= waiting >= this.wanted;
    this.dryBlocks++;
    if (this.isPlaying) this.usual += (waiting - this.usual) / 200;
    const stride = 1 + MOST_STRETCH * Math.max(-1, Math.min(1, (2 * (this.usual - this.wanted)) / this.wanted));
    for (let i = 0; i < output.length; i++) {
      if (this.isPlaying && this.played + 2 > this.written) [this.isPlaying, this.dryBlocks] = [false, 0];
      const whole = Math.floor(this.played);
      const [before, after] = [this.ring[whole % SIZE] ?? 0, this.ring[(whole + 1) % SIZE] ?? 0];
      this.level = this.isPlaying ? before + (after - before) * (this.played - whole) : this.level * FADE;
      if (this.isPlaying) this.played += stride;
      output[i] = this.level;
    }
    return true;
  }
}

registerProcessor("loudspeaker", Loudspeaker);

export {};
