// A made-up capture, for trying the page without a file.

/** Twenty seconds at 59.94 Hz, with a heavy stretch and three hitches, as PresentMon would write it. */
export function sampleCapture(): string {
  const hitches = new Map([
    [260, 62],
    [540, 118],
    [1010, 47],
  ]);
  const rows = Array.from({ length: 1150 }, (_, frame) => {
    const wobble = 0.25 * Math.sin(frame * 2.4) + 0.15 * Math.sin(frame * 0.7);
    const usual = frame >= 700 && frame < 800 ? 27 + wobble * 8 : 1000 / 59.94 + wobble;
    return `sample,1,0x1,${(hitches.get(frame) ?? usual).toFixed(3)}\n`;
  });
  return `Application,ProcessID,SwapChainAddress,MsBetweenPresents\n${rows.join("")}`;
}
