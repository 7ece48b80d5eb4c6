// The little that lesson prose may hold: `code`, **bold**, [a link](#id) and [a word](mark) that carries a mark of the figure.
import { h } from "../dom";

const TOKEN = /`(.+?)`|\*\*(.+?)\*\*|\[(.+?)\]\((.+?)\)/g;

export function markup(text: string): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const [whole, code, bold, words, target = ""] = match;
    nodes.push(text.slice(done, match.index));
    if (code) nodes.push(h("code", {}, code));
    else if (bold) nodes.push(h("strong", {}, bold));
    else
      nodes.push(
        target.startsWith("#") ? h("a", { href: target }, words) : h("span", { class: `mark ${target}` }, words),
      );
    done = match.index + whole.length;
  }
  return [...nodes, text.slice(done)];
}
