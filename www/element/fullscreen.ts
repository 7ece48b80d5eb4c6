// looplab-fullscreen.js: keeps a figure that has the whole screen as large as will fit.
import { styleSheet } from "../core/dom";
import { fitter } from "./fit";
import rules from "./fullscreen.css";
import type { Host } from "./part";
import { SCALE, scaled } from "./scale";
import { isShown, LOOK_EVERY_MS } from "./sight";

const watched = new WeakSet<Host>();

export function fillScreen(host: Host): void {
  if (watched.has(host)) return;
  watched.add(host);
  const { frame } = host;
  (frame.getRootNode() as ShadowRoot).adoptedStyleSheets.push(styleSheet(scaled(rules)));
  let timer = 0;
  const follow = () => {
    const [isFull, fit] = [frame.matches(":fullscreen"), fitter(frame, host)];
    frame.querySelector(".fullscreen")?.setAttribute("aria-pressed", String(isFull));
    clearInterval(timer);
    if (!isFull) return void frame.style.removeProperty(SCALE);
    const look = () => {
      if (!frame.matches(":fullscreen")) follow();
      else if (isShown(frame)) fit();
      // A clicker has turned the slide behind it.
      else document.exitFullscreen();
    };
    timer = window.setInterval(look, LOOK_EVERY_MS);
    look();
  };
  frame.addEventListener("fullscreenchange", follow);
  follow();
}
