// What must hold on a tablet.
export const TABLET = { touch: true, viewport: { width: 1024, height: 768 } };

/** Runs in a page: whatever can be pressed within these roots and is under 40 px either way. */
export function smallTargets(roots) {
  const faults = roots
    .flatMap((root) => [...root.querySelectorAll("button, summary, input, select, textarea")])
    .filter((each) => each.checkVisibility())
    .flatMap((each) => {
      const target = (each.matches("[type=checkbox], [type=radio]") && each.closest("label")) || each;
      const { width, height } = target.getBoundingClientRect();
      const name = each.getAttribute("aria-label") ?? (each.textContent.trim().slice(0, 30) || each.name);
      return Math.min(width, height) < 39.5
        ? `${each.tagName} ${target.className} “${name}”: ${Math.round(width)} x ${Math.round(height)}`
        : [];
    });
  return [...new Set(faults)];
}
