// CSS animations and transitions, and those made by `animate`, are held still and moved on by hand.

import { replaceProperty } from "../patch";
import { now } from "./clock";
import { awaitLoad } from "./loading";
import { realFrame } from "./real";

/** The speed that the game has asked for, and when each was last moved. */
const held = new WeakMap<Animation, { rate: number; movedMs: number }>();
let setRealRate: (this: Animation, rate: number) => void;

export function holdAnimations(): void {
  replaceProperty(Animation.prototype, "playbackRate", ({ get, set }) => {
    setRealRate = set;
    return {
      get() {
        return held.get(this)?.rate ?? get.call(this);
      },
      set(rate) {
        const state = held.get(this);
        if (state) state.rate = rate;
        else set.call(this, rate);
      },
    };
  });
}

function move(animation: Animation): void {
  const state = held.get(animation);
  if (!state) {
    held.set(animation, { rate: animation.playbackRate, movedMs: now() });
    if (animation.playbackRate > 0) animation.currentTime = 0;
    setRealRate.call(animation, 0);
    return;
  }
  const stepMs = (now() - state.movedMs) * state.rate;
  state.movedMs = now();
  if (animation.playState !== "running" || !animation.effect) return;
  const { endTime, currentIteration } = animation.effect.getComputedTiming();
  const timeMs = Number(animation.currentTime) + stepMs;
  const hasEnded = stepMs < 0 ? timeMs <= 0 : stepMs > 0 && timeMs >= Number(endTime);
  if (hasEnded) {
    held.delete(animation);
    setRealRate.call(animation, state.rate);
    animation.finish();
  } else animation.currentTime = timeMs;
  // Their events come with a real frame.
  if (hasEnded || animation.effect.getComputedTiming().currentIteration !== currentIteration) awaitLoad(realFrame());
}

const moved = new Set<Animation>();

/** Brings them to the present. */
export function moveAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (animation.playState === "running") moved.add(animation);
    if (animation.playState !== "finished") move(animation);
  }
}

/** Those that have run since this was last asked. */
export function takeMovedAnimations(): Animation[] {
  const all = [...moved];
  moved.clear();
  return all;
}
