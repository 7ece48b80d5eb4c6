// Where each line of an author's listing is, whichever way a highlighter has written them.

/** Lines that end in a line break or a `<br>`. A blank one has no range. */
function brokenLines(element: Element): (Range | undefined)[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const lines: (Range | undefined)[] = [undefined];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.nodeName === "BR") lines.push(undefined);
    if (!(node instanceof Text)) continue;
    for (const { 0: piece, index } of node.data.matchAll(/\n|\S(?:[^\n]*\S)?/g)) {
      if (piece === "\n") {
        lines.push(undefined);
        continue;
      }
      const range = lines.pop() ?? new Range();
      if (range.collapsed) range.setStart(node, index);
      range.setEnd(node, index + piece.length);
      lines.push(range);
    }
  }
  return lines;
}

/** The longest run of blocks that each hold one line. Of two as long, the first is a column of line numbers. */
function blockLines(element: Element): (Range | undefined)[] {
  const isBlock = (child: Element) => /^(block|flex|grid|list-item|table-row$)/.test(getComputedStyle(child).display);
  let rows: Element[] = [];
  for (const parent of [element, ...element.querySelectorAll(":has(> * + *)")]) {
    const blocks = [...parent.children].filter(isBlock);
    const isLonger =
      blocks.length >= rows.length && !rows.some((row) => row.contains(parent) && blocks.length === rows.length);
    if (isLonger && blocks.every((block) => brokenLines(block).filter(Boolean).length <= 1)) rows = blocks;
  }
  return rows.map((row) => brokenLines(row).find(Boolean));
}

/** A range for each line, without the blank ones at the ends. */
export function lineRanges(element: Element): Range[] {
  const [broken, blocks] = [brokenLines(element), blockLines(element)];
  const written = (lines: (Range | undefined)[]) => lines.filter(Boolean).length;
  const lines = written(blocks) >= written(broken) ? blocks : broken;
  return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1).map((range) => range ?? new Range());
}
