// The playground.
import { defineElement } from "../element/loop-lab";
import { byId, figureOf } from "./find";
import { sandboxSettings } from "./sandbox";

defineElement();

const sandbox = figureOf(byId("sandbox-figure"));
const settings = sandboxSettings(sandbox);
byId("sandbox-settings").replaceChildren(settings.element);
sandbox.listeners.add(settings);
