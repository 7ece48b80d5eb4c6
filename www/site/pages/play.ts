import { enlivenGame } from "../parts/play/game";
import { byId } from "../shell/find";
import { startPage } from "../shell/start";
import { PLAY_WIDGETS } from "../shell/widgets";

const { t } = await startPage(PLAY_WIDGETS);
enlivenGame(byId("play"), t);
