// The browser's own time, kept before it is replaced.

export const realNow = performance.now.bind(performance);
export const realTimeout: (action: () => void, ms: number) => void = setTimeout.bind(window);
export const onRealFrame = requestAnimationFrame.bind(window);

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Lets every promise job of the game's run, as between two of a browser's tasks. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(0);
  });

export const realDelay = (ms: number): Promise<void> => new Promise((resolve) => realTimeout(resolve, ms));

/** Observers and the events of animations come with a real frame. A frame that is off screen may get none. */
export const realFrame = (): Promise<unknown> =>
  Promise.race([new Promise((resolve) => onRealFrame(resolve)), realDelay(100)]);
