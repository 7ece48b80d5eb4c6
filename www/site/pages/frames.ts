import { CaptureSection } from "../parts/your-frames/section";
import { offerDraft } from "../parts/your-loop/drafts";
import { byId } from "../shell/find";
import { carryAcrossLanguages } from "../shell/language";
import { startPage } from "../shell/start";

const section = new CaptureSection(await startPage());
byId("captures").replaceChildren(section.element);
carryAcrossLanguages({ pack: () => section.bookmark, unpack: (bookmark) => bookmark && section.reopen(bookmark) });
offerDraft(section.figure);
