import { course } from "../../../build/rules.js";
import { enliven } from "../../course/article";
import type { Rules } from "../../course/lesson";
import { remember } from "../../course/progress";
import type { LoopLabElement } from "../../element/interface";
import { byId } from "../find";
import { startPage } from "../start";
import { LESSON_WIDGETS } from "../widgets";

const { t } = await startPage(LESSON_WIDGETS);
for (const lesson of course as unknown as Rules[]) {
  const article = document.getElementById(lesson.id);
  if (!article) continue;
  enliven(article, lesson, t);
  remember("read", lesson.id);
}

const atlas = document.getElementById("atlas");
if (atlas) new (await import("../../atlas/atlas")).Atlas(atlas, byId<LoopLabElement>("atlas-figure"), t);
