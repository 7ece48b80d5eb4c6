import type { Bookmark } from "../parts/your-game/bookmark";
import { sentCode } from "../parts/your-game/handover";
import { GameSection } from "../parts/your-game/section";
import { carryAcrossLanguages } from "../shell/language";
import { startPage } from "../shell/start";

const section = new GameSection(await startPage());
carryAcrossLanguages<Bookmark>({ pack: () => section.bookmark(), unpack: (bookmark) => section.reopen(bookmark) });
const code = await sentCode();
if (code !== undefined) section.paste(code);
