import { enlivenGame } from "../../play/game";
import { byId } from "../find";
import { startPage } from "../start";
import { PLAY_WIDGETS } from "../widgets";

const { t } = await startPage(PLAY_WIDGETS);
enlivenGame(byId("play"), t);
