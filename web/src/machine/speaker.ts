// Plays the machine's samples, one batch straight after another.
const sampleRate = 44_100;
/** In seconds: the start that a sound is given, so that a late batch leaves no gap. */
const lead = 0.06;
/** In seconds: a machine that runs faster than life must not leave its sound further behind than this. */
const longestQueue = 1;

const bell = Float32Array.from({ length: sampleRate / 8 }, (_, at) => (at % 50 < 25 ? 0.1 : -0.1));

export class Speaker {
  #context: AudioContext | undefined;
  readonly #queued = new Set<AudioBufferSourceNode>();
  #end = 0;
  #isMuted = false;

  constructor() {
    // Some browsers let sound start only during a gesture, and not merely after one.
    for (const type of ['keydown', 'click']) addEventListener(type, () => this.#wake(), { capture: true });
  }

  setMuted(isMuted: boolean): void {
    this.#isMuted = isMuted;
    if (isMuted) this.silence();
  }

  play(samples: Float32Array<ArrayBuffer>): void {
    const context = this.#context;
    if (!context || this.#isMuted || samples.length === 0) return;
    if (this.#end > context.currentTime + longestQueue) return;
    if (this.#end <= context.currentTime) this.#end = context.currentTime + lead;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.addEventListener('ended', () => this.#queued.delete(source));
    source.start(this.#end);
    this.#queued.add(source);
    this.#end += buffer.duration;
  }

  ring(): void {
    if (this.#queued.size === 0) this.play(bell);
  }

  silence(): void {
    for (const source of this.#queued) source.stop();
    this.#queued.clear();
    this.#end = 0;
  }

  #wake(): void {
    this.#context ??= new AudioContext({ sampleRate });
    if (this.#context.state === 'suspended') void this.#context.resume();
  }
}
