// Sliders that each set several keys, or one key in other terms.
import { h, rounded } from "../../core/dom";
import type { Host, Part } from "../part";
import type { Player } from "../player";
import { editOf, sliderControl } from "./setting";

/** The frame rate that the budget is one frame of. */
const budgetRate = (player: Player, lane: number | undefined): number =>
  player.values("fps", lane)[0]?.amount ?? player.values("refresh", lane)[0]?.amount ?? 60;

/** From the machine's full speed to a tenth of it, told as what a frame then costs. */
export function throttleControl(host: Host, lane: number | undefined): Part {
  const { t } = host;
  const part = sliderControl(host, lane, (player) => {
    const amount = (key: string) => player.values(key, lane)[0]?.amount;
    const slowdown = 100 / (amount("cpu") ?? 100);
    const cost = ((amount("update") ?? 0) + (amount("render") ?? 0)) * slowdown;
    const budget = 1000 / budgetRate(player, lane);
    return {
      label: t("Throttle"),
      range: [1, 10, 0.25],
      value: slowdown,
      text: t("frame: {0} ms, budget: {1} ms", rounded(cost, 1), rounded(budget, 1)),
      edit: (position) => editOf(`cpu=${rounded(100 / position, 6)}%`),
    };
  });
  const end = (text: string) => h("small", { "aria-hidden": "true" }, text);
  const input = part.element.querySelector("input");
  input?.before(end(t("quick")));
  input?.after(end(t("slow")));
  part.element.classList.add("throttle");
  return part;
}

/** Update and render together, kept in proportion. */
export function costControl(host: Host, lane: number | undefined): Part {
  return sliderControl(host, lane, (player) => {
    const [updates, renders] = [player.values("update", lane), player.values("render", lane)];
    const costs = updates.map((update, i) => (update.amount ?? 0) + (renders[i]?.amount ?? 0));
    const [cost = 0] = costs;
    const isAtFullSpeed = player.values("cpu", lane).every(({ amount }) => amount === 100);
    const share = cost > 0 ? (updates[0]?.amount ?? 0) / cost : 0;
    return {
      label: isAtFullSpeed ? host.t("Frame cost") : host.t("Frame cost at 100% CPU"),
      range: [1, Math.max(100, cost), 1],
      value: cost,
      text: costs.every((each) => each === cost) ? `${rounded(cost, cost < 1 ? 3 : 1)} ms` : host.t("varies"),
      edit(ms) {
        const update = rounded(ms * share, 3);
        return editOf(`update=${update}ms render=${rounded(ms - Number(update), 3)}ms`);
      },
    };
  });
}

/** The rates that the budget slider stops at, from the tightest budget to the loosest. */
const BUDGET_RATES = [
  240, 200, 165, 144, 120, 100, 90, 80, 75, 70, 60, 55, 50, 45, 40, 35, 30, 28, 25, 24, 22, 20, 18, 16, 15, 14, 12, 11,
  10, 8, 6, 5,
];

/** The frame rate that the game is written for: its cap and its tick rate together. */
export function budgetControl(host: Host, lane: number | undefined): Part {
  return sliderControl(
    host,
    lane,
    (player) => {
      const fps = budgetRate(player, lane);
      const nearest = BUDGET_RATES.findIndex((rate) => rate <= fps);
      return {
        label: host.t("Frame budget"),
        range: [0, BUDGET_RATES.length - 1, 1],
        value: nearest < 0 ? BUDGET_RATES.length : nearest,
        text: `${rounded(1000 / fps, 1)} ms (${rounded(fps, 2)} fps)`,
        edit: (position) => editOf(`fps=${BUDGET_RATES[position]} tick=${BUDGET_RATES[position]}`),
      };
    },
    "value wide",
  );
}
