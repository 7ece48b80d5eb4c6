// Sound and video keep the scripted time, and are silent.

import { before, replace, replaceProperty } from "../patch";
import { now } from "./clock";
import { stateOf } from "./state";
import { clearTimer, setTimer } from "./timers";

/** Counts seconds while it runs. */
class Stopwatch {
  #seconds = 0;
  #startedMs?: number;

  get isRunning(): boolean {
    return this.#startedMs !== undefined;
  }

  get seconds(): number {
    return this.#seconds + (now() - (this.#startedMs ?? now())) / 1000;
  }

  set(isRunning: boolean, seconds = this.seconds): this {
    this.#seconds = seconds;
    this.#startedMs = isRunning ? now() : undefined;
    return this;
  }
}

const send = (target: EventTarget, type: string, delayMs = 0): number =>
  setTimer(() => target.dispatchEvent(new Event(type)), delayMs);

function replaceWebAudio(): void {
  const watchOf = stateOf<BaseAudioContext, Stopwatch>(() => new Stopwatch().set(true));
  const scripted = (name: string, read: (watch: Stopwatch) => unknown) =>
    replaceProperty(BaseAudioContext.prototype, name, ({ get }) => ({
      get() {
        return this instanceof OfflineAudioContext ? get.call(this) : read(watchOf(this));
      },
    }));
  scripted("currentTime", (watch) => watch.seconds);
  scripted("state", (watch) => (watch.isRunning ? "running" : "suspended"));
  replace(
    AudioContext.prototype,
    "resume suspend",
    (_, name) =>
      async function () {
        watchOf(this).set(name === "resume");
      },
  );

  const endingOf = stateOf<AudioScheduledSourceNode, { timer: number }>(() => ({ timer: 0 }));
  const endAt = (source: AudioScheduledSourceNode, seconds: number) => {
    clearTimer(endingOf(source).timer);
    endingOf(source).timer = send(source, "ended", (seconds - source.context.currentTime) * 1000);
  };
  for (const owner of [AudioBufferSourceNode.prototype, AudioScheduledSourceNode.prototype])
    replace(
      owner,
      Object.hasOwn(owner, "stop") ? "start stop" : "start",
      (original, name) =>
        function (...args) {
          if (this.context instanceof OfflineAudioContext) return original.apply(this, args);
          const [when = 0, offset = 0, duration] = args;
          if (name === "stop") endAt(this, when);
          else if (this instanceof AudioBufferSourceNode && this.buffer && !this.loop)
            endAt(this, Math.max(when, this.context.currentTime) + (duration ?? this.buffer.duration - offset));
        },
    );
}

function replaceMedia(): void {
  const playbackOf = stateOf<HTMLMediaElement, { watch: Stopwatch; timer: number }>(() => ({
    watch: new Stopwatch(),
    timer: 0,
  }));
  const move = (media: HTMLMediaElement, isPlaying: boolean, seconds?: number) => {
    const playback = playbackOf(media);
    playback.watch.set(isPlaying, seconds);
    clearTimer(playback.timer);
    if (!isPlaying || !Number.isFinite(media.duration)) return;
    playback.timer = setTimer(
      () => {
        move(media, media.loop, media.loop ? 0 : media.duration);
        if (!media.loop) media.dispatchEvent(new Event("ended"));
      },
      (media.duration - playback.watch.seconds) * 1000,
    );
  };
  const owner = HTMLMediaElement.prototype;
  replace(
    owner,
    "play",
    () =>
      async function () {
        move(this, true, this.ended ? 0 : undefined);
        for (const type of ["play", "playing"]) send(this, type);
      },
  );
  before(owner, "pause", (media) => move(media, false));
  replaceProperty(owner, "currentTime", () => ({
    get() {
      return playbackOf(this).watch.seconds;
    },
    set(seconds) {
      move(this, !this.paused, Number(seconds));
    },
  }));
  replaceProperty(owner, "paused", () => ({
    get() {
      return !playbackOf(this).watch.isRunning;
    },
  }));
  replaceProperty(owner, "ended", () => ({
    get() {
      return this.paused && this.currentTime >= this.duration;
    },
  }));
}

export function replaceSound(): void {
  replaceWebAudio();
  replaceMedia();
}
