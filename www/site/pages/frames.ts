import { CaptureSection } from "../parts/your-frames/section";
import { offerDraft } from "../parts/your-loop/drafts";
import { byId } from "../shell/find";
import { carryAcrossLanguages } from "../shell/language";
import { startPage } from "../shell/start";

const section = new CaptureSection(await startPage());
byId("captures").replaceChildren(section.element);
const reopened = section.reopen();
// The tab keeps the capture whatever the language, but the reader's place is in it.
carryAcrossLanguages({ pack: () => null, unpack: () => reopened });
offerDraft(section.figure);
