// The diagnosis on the page: each finding with its advice, what held the game back, and the walls that are safe.

import { type Advice, advise, type Bench, type Change, tickRateOf } from "../../../api/capture/advice";
import { diagnose, type Finding } from "../../../api/capture/diagnosis";
import type { Bottleneck } from "../../../api/capture/display";
import { framesPair, thinnestWall } from "../../../api/capture/replay";
import type { Study } from "../../../api/capture/study";
import type { Stretch } from "../../../api/capture/survey";
import { isLoadError } from "../../../core/compile";
import { button, h } from "../../../core/dom";
import { simulate } from "../../../core/simulate";
import { isRefusal, type Simulation, withStepper } from "../../../core/wasm";
import type { Player } from "../../../element/player";
import { callSourceOf } from "../../../your-loop/call-source";
import { isLoopError } from "../../../your-loop/failures";
import { programOf } from "../../../your-loop/program";
import { lessonPath, pageHref } from "../../addresses";
import { codeOf } from "../share/link";
import { changeText } from "./trying";

export interface Actions {
  windowAt: Bench["windowAt"];
  show(place: number | Stretch): void;
  /** `place` is where its effect can be seen. */
  take(change: Change, place: number | Stretch | undefined): void;
}

type Item = Omit<Finding, "kind">;
type Extras = Partial<Record<"details" | "link", HTMLElement | undefined>>;

/** `settings` are the player's, without its frames. */
export async function findingsList(
  studied: Study,
  player: Player,
  settings: string,
  actions: Actions,
): Promise<HTMLElement[]> {
  const { language, snapshot } = player;
  const { t } = language;
  const code = codeOf(player);
  const callSource = code ? (run: Simulation) => callSourceOf(run, programOf(code)) : undefined;
  const bench: Bench = {
    settings,
    language,
    windowAt: actions.windowAt,
    run: (scenario) => simulate(scenario, false, language, callSource),
  };

  const item = ({ text, lesson, place }: Item, advice: Advice[], { details, link }: Extras = {}) =>
    h(
      "li",
      {},
      text,
      details,
      h(
        "p",
        { class: "buttons" },
        place !== undefined && button(t("Show me"), () => actions.show(place)),
        link,
        lesson !== undefined && h("a", { href: pageHref(lessonPath(lesson)) }, t("Read the lesson")),
      ),
      ...advice.map(({ change, effect }) =>
        h(
          "p",
          { class: "advice" },
          button(t("Try {0}", changeText(change)), () => actions.take(change, place)),
          " ",
          effect,
        ),
      ),
    );
  const bottleneckItem = ({ text, lesson, scenario }: Bottleneck) =>
    item({ text, lesson }, [], {
      link: scenario ? h("a", { href: linkTo(scenario) }, t("Simulate these costs, with no compositor")) : undefined,
    });

  const wallsItem = async () => {
    // Every loop's longest step comes at the longest frame.
    const { frameMs } = studied.capture;
    const [worst = 0] = studied.figures.worst;
    const { lanes } = await bench.run(`${settings} ${framesPair(frameMs, bench.windowAt(worst))}`);
    const unsafe: number[] = [];
    let needsWall = false;
    const rows = lanes.map((lane, i) => {
      const { name = "", settings: own = {} } = snapshot.lanes[i] ?? {};
      const amount = (key: string) => own[key]?.amount ?? 0;
      const needed = own.collision?.text === "swept" ? 0 : thinnestWall(lane, amount("speed"), amount("ball"));
      if (needed > amount("wall")) unsafe.push(i);
      needsWall ||= needed > 0;
      const verdict = unsafe.includes(i)
        ? t("{0} px or thicker. The replay's, at {1} px, is not safe.", needed, amount("wall"))
        : needed > 0
          ? t("{0} px or thicker.", needed)
          : t("any wall.");
      return h("li", {}, h("span", { class: `mark lane-${i + 1}` }, name), ` ${verdict}`);
    });
    if (!needsWall) return undefined;
    const swept = {
      change: { key: "collision", value: "swept", lanes: unsafe },
      effect: t("Testing the whole path makes any wall safe."),
    };
    const text = t(
      "A long step can take things through walls. In the replay below, a ball meets one at the worst frame, and this is how thick it must be:",
    );
    return item({ text, lesson: "tunnelling", place: worst }, unsafe.length > 0 ? [swept] : [], {
      details: h("ul", {}, ...rows),
    });
  };

  /** A visitor's code may fail in a trial. The findings stand all the same. */
  let failure: string | undefined;
  const unlessFailed = (error: unknown): undefined => {
    if (isLoopError(error) || isLoadError(error)) failure = error.explain(t);
    else if (isRefusal(error)) failure = error.message;
    else throw error;
    return undefined;
  };
  const [items, offered] = [[] as HTMLElement[], new Set<string>()];
  for (const finding of diagnose(studied, tickRateOf(snapshot), t)) {
    const advice = (failure ? [] : await advise(finding, studied, bench).catch(unlessFailed)) ?? [];
    items.push(
      item(
        finding,
        advice.filter(({ change }) => !offered.has(changeText(change))),
      ),
    );
    for (const { change } of advice) offered.add(changeText(change));
  }
  if (studied.bottleneck) items.push(bottleneckItem(studied.bottleneck));
  const walls = studied.capture.sampled || failure ? undefined : await wallsItem().catch(unlessFailed);
  return [...items, ...(walls ? [walls] : []), ...(failure ? [h("li", {}, failure)] : [])];
}

function linkTo(scenario: string): string {
  const link = withStepper(scenario, (stepper) => {
    stepper.set_view("panels=pipeline verdict=display");
    stepper.seek(2000);
    return stepper.link();
  });
  return `${pageHref("sandbox/")}#${link}`;
}
