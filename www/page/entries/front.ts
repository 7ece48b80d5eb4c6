import { story } from "../../../build/rules.js";
import { enliven } from "../../course/article";
import type { Rules } from "../../course/lesson";
import { enlivenGame } from "../../play/game";
import { enlivenAdvice } from "../../story/advice";
import { byId } from "../find";
import { startPage } from "../start";
import { STORY_WIDGETS } from "../widgets";

const { t } = await startPage(STORY_WIDGETS);
for (const step of story as unknown as Rules[]) enliven(byId(step.id), step, t);
enlivenGame(byId("play"), t);
enlivenAdvice(byId("which-loop"), byId("picker"), t);
