import { setText } from "../../dom";
import { scriptTag } from "../../share/snippets";
import { byId } from "../find";
import { startPage } from "../start";
import { EMBEDDING_WIDGETS } from "../widgets";

setText(byId("script-tag"), scriptTag());
await startPage(EMBEDDING_WIDGETS);
