// The events of a media element, told from a figure's transport.
import type { Listener } from "./player";

/** What happens within one task is told as its outcome, so a figure that opens paused never says that it played. */
export function mediaEvents(target: EventTarget): Listener {
  let told: { playing: boolean; playhead: number; ended: boolean } | undefined;
  return {
    tick(player) {
      queueMicrotask(() => {
        const now = player.transport;
        if (now.seeking) return;
        const before = told ?? { ...now, playing: false };
        told = now;
        const news = {
          play: now.playing && !before.playing,
          timeupdate: now.playhead !== before.playhead,
          pause: before.playing && !now.playing,
          ended: now.ended && !before.ended,
        };
        for (const [type, isNews] of Object.entries(news)) if (isNews) target.dispatchEvent(new Event(type));
      });
    },
  };
}
