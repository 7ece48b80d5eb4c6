import { Atlas } from "../../atlas/atlas";
import type { LoopLabElement } from "../../element/interface";
import { byId } from "../find";
import { startLesson } from "../lesson";

const { t } = await startLesson();
new Atlas(byId("atlas"), byId<LoopLabElement>("atlas-figure"), t);
