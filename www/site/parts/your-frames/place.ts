import type { FrameRange } from "../../../core/wasm";

/** A part of a capture to replay: a frame to aim the ball by, or a stretch to replay whole. */
export type Place = number | FrameRange;
