import { CaptureSection } from "../../capture/section";
import { offerDraft } from "../../workshop/drafts";
import { byId } from "../find";
import { carryAcrossLanguages } from "../language";
import { startPage } from "../start";

const section = new CaptureSection(await startPage());
byId("captures").replaceChildren(section.element);
carryAcrossLanguages({ pack: () => section.bookmark, unpack: (bookmark) => bookmark && section.reopen(bookmark) });
offerDraft(section.figure);
