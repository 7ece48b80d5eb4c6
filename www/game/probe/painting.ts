// Painting in software takes most of a run's time, and nobody sees it. So it is left out where that changes nothing.
import { before, replace } from "../patch";

type Context = CanvasRenderingContext2D;

export const painting = {
  /** This frame will be seen. */
  isNow: false,
  /** Some frame may be seen or read. A 2D canvas may keep what is drawn on it, so that is then painted throughout. */
  isEver: true,
  /** The game has read pixels that were left out, so this run is not the game's true one. */
  wasMissed: false,
};

/** Those that lack something. */
const unpainted = new WeakSet<object>();

function isLeftOut({ canvas }: Context): boolean {
  if (painting.isEver || !canvas.isConnected) return false;
  unpainted.add(canvas);
  return true;
}

export function leaveOutPainting(): void {
  const owner = CanvasRenderingContext2D.prototype;
  replace(
    owner,
    "fill stroke fillRect strokeRect fillText strokeText",
    (original) =>
      function (...args) {
        if (!isLeftOut(this)) original.apply(this, args);
      },
  );
  replace(
    owner,
    "drawImage",
    (original) =>
      function (...args) {
        if (unpainted.has(args[0])) unpainted.add(this.canvas);
        // It must still throw for a picture that is broken.
        original.apply(this, isLeftOut(this) ? [args[0], 0, 0, 0, 0] : args);
      },
  );
  before(owner, "getImageData", ({ canvas }) => {
    painting.wasMissed ||= unpainted.has(canvas);
  });
}
