/** Runs in a page: within these roots, each word that is broken over two lines and each text box too narrow to type in. */
export function cramped(roots) {
  const NARROWEST_BOX = 80;
  const range = document.createRange();
  const placeOf = (element) =>
    `${element.closest("[data-tes-at]")?.dataset.tesAt.split("@")[0] ?? "a window"}, ${element.closest("[class]").className}`;

  function brokenWords(text) {
    const { parentElement: holder } = text;
    if (!holder.checkVisibility() || holder.closest("textarea, select, svg")) return [];
    range.selectNode(text);
    if (range.getClientRects().length < 2 || getComputedStyle(holder).hyphens === "auto") return [];
    return [...text.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = range.getClientRects();
      return rest.some(({ top }) => top > first.top + first.height * 0.7)
        ? `“${word}” is broken in ${placeOf(holder)}`
        : [];
    });
  }

  const faults = roots.flatMap((root) => {
    const [walker, texts] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
    const boxes = [...root.querySelectorAll("textarea, input[type=text]:not([inputmode], .tes-blank > *)")].filter(
      (box) => box.checkVisibility() && box.offsetWidth < NARROWEST_BOX,
    );
    return [
      ...texts.flatMap(brokenWords),
      ...boxes.map((box) => `“${box.name}” is ${box.offsetWidth} px wide in ${placeOf(box.parentElement)}`),
    ];
  });
  return [...new Set(faults)];
}
