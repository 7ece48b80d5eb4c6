import { setText } from "../../core/dom";
import { scriptTag } from "../parts/share/snippets";
import { byId } from "../shell/find";
import { startPage } from "../shell/start";
import { EMBEDDING_WIDGETS } from "../shell/widgets";

setText(byId("script-tag"), scriptTag());
await startPage(EMBEDDING_WIDGETS);
