// The probe: it goes before any script of the game's, takes over its time and input, and records what it draws.
import { GAME_LIMITS, type Input, PROBE_NAME, type ProbeGlobal, type Progress } from "../protocol";
import { holdAnimations, moveAnimations } from "./animations";
import { recordCanvas2d } from "./canvas-2d";
import { advanceTo, now, replaceClocks } from "./clock";
import { watchElements } from "./elements";
import { awaitLoad, currentLoad, finishedLoads, nextLoadEnds, watchLoading } from "./loading";
import { Machine, MENU_HZ } from "./machine";
import { hasEnded, leave, stuck, watchMishaps } from "./mishaps";
import { leaveOutPainting, painting } from "./painting";
import { listenToPlayer, type PlayerInput } from "./player";
import { seedRandomness } from "./random";
import { nextTask, onRealFrame, realDelay, realNow, realTimeout } from "./real";
import { Recorder, watchUnseen } from "./recorder";
import { replaceSound } from "./sound";
import { stage } from "./stage";
import { replaceTimers } from "./timers";
import { recordWebGl } from "./webgl";
import { replaceWindow } from "./window";

/** Of real time. */
const SLICE_MS = 250;
/** A picture may show a frame that was drawn this long before it. */
const PAINTED_MS = 40;
/** A real frame that takes longer slows the played game down, and gives it no hitch. */
const LONGEST_PLAYED_MS = 100;

let recorder: Recorder | undefined;
const machine = new Machine((refreshMs, animations) => recorder?.refresh(refreshMs, animations));

async function runUntil(ms: number, paintsFromMs: number): Promise<Progress> {
  const deadline = realNow() + SLICE_MS;
  while (!hasEnded() && realNow() < deadline) {
    if (currentLoad() === undefined) {
      painting.isNow = now() >= paintsFromMs;
      if (!(await machine.runNext(ms))) break;
    } else {
      moveAnimations();
      await Promise.race([nextLoadEnds(), realDelay(20)]);
      // What has come may ask for more.
      await nextTask();
    }
  }
  return { atMs: now(), loading: currentLoad(), loads: finishedLoads(), hasEnded: hasEnded() };
}

const live = { isPlaying: false, refreshHz: MENU_HZ, frozenUntil: 0, inputs: [] as Input[] };

async function playInRealTime(): Promise<void> {
  live.isPlaying = painting.isEver = true;
  for (let last = realNow(); !hasEnded(); ) {
    const stamp = await new Promise<number>(onRealFrame);
    const untilMs = now() + Math.min(Math.max(stamp - last, 0), LONGEST_PLAYED_MS);
    last = stamp;
    if (realNow() < live.frozenUntil) advanceTo(untilMs);
    else await runUntil(untilMs, 0);
  }
}

function takeFromPlayer(given: PlayerInput): void {
  if (!live.isPlaying) return;
  // Rounded up, so that it is still to come, and a replay gives it between the same two tasks.
  const input = { ...given, atMs: Math.floor(now()) + 1 };
  machine.give(input);
  if (input.atMs <= GAME_LIMITS.inputMs) live.inputs.push(input);
}

function begun(): Recorder {
  if (!recorder) throw new Error("The run has not begun.");
  return recorder;
}

const probe: ProbeGlobal = {
  begin(script) {
    recorder = new Recorder(script);
    painting.isEver = script.paintsFromMs !== undefined || script.isPainted === true;
    machine.follow(script);
  },
  runUntil(ms) {
    const { paintsFromMs = Infinity } = begun().script;
    return runUntil(ms, ms >= paintsFromMs ? ms - PAINTED_MS : Infinity);
  },
  recording: (ids) => begun().recording(ids ?? undefined),
  outlines: (ids) => begun().outlines(ids),
  stage,
  play(refreshHz) {
    if (refreshHz !== live.refreshHz) machine.setDisplay(refreshHz);
    live.refreshHz = refreshHz;
    if (!live.isPlaying) playInRealTime();
  },
  hitch(ms) {
    live.frozenUntil = realNow() + ms;
  },
  played: () => live.inputs,
  awaitLoad,
  stuck,
  leave,
  real: { now: realNow, setTimeout: realTimeout },
};

listenToPlayer(takeFromPlayer);
replaceWindow();
replaceClocks();
replaceTimers();
replaceSound();
seedRandomness();
holdAnimations();
watchLoading();
watchMishaps();
watchUnseen();
watchElements();
leaveOutPainting();
recordCanvas2d();
recordWebGl();
Object.defineProperty(window, PROBE_NAME, { value: probe });
