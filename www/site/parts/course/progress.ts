// What the reader has opened and solved, kept in the browser.
import { recall, store } from "../../../core/stored";

export type Feat = "read" | "solved";

const storageKey = (feat: Feat, id: string): string => `looplab.${feat}.${id}`;

export const hasDone = (feat: Feat, id: string): boolean => recall(storageKey(feat, id)) !== undefined;

export const remember = (feat: Feat, id: string): void => store(storageKey(feat, id), "1");
