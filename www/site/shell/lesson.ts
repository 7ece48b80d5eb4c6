// What every lesson's page does.

import { course } from "../../../build/rules.js";
import type { Language } from "../../core/words";
import { enliven } from "../parts/course/article";
import type { Rules } from "../parts/course/lesson";
import { remember } from "../parts/course/progress";
import { offerPresenting } from "../parts/present/presentation";
import { byId } from "./find";
import { startPage } from "./start";
import { LESSON_WIDGETS } from "./widgets";

export async function startLesson(): Promise<Language> {
  const language = await startPage(LESSON_WIDGETS);
  for (const lesson of course as unknown as Rules[]) {
    const article = document.getElementById(lesson.id);
    if (!article) continue;
    enliven(article, lesson, language.t);
    offerPresenting(byId("present"), lesson.id, language.t);
    remember("read", lesson.id);
  }
  return language;
}
