import type { LoopLabElement } from "../../element/interface";
import { Atlas } from "../parts/atlas/atlas";
import { byId } from "../shell/find";
import { startLesson } from "../shell/lesson";

const { t } = await startLesson();
new Atlas(byId("atlas"), byId<LoopLabElement>("atlas-figure"), t);
