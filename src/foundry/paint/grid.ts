import { isElement } from "./elements";

/** Arrow keys move the focus around a `data-tes-grid`, whose value is its width. */
export function onGridKey(event: KeyboardEvent): void {
  const cell = event.target;
  const grid = isElement(cell) ? cell.closest<HTMLElement>("[data-tes-grid]") : null;
  const width = Number(grid?.dataset.tesGrid);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!grid || step === undefined) return;
  event.preventDefault();
  const cells = [...grid.querySelectorAll("button")];
  const from = cells.findIndex((each) => each === cell);
  const isOffEdge = Math.abs(step) === 1 && Math.floor((from + step) / width) !== Math.floor(from / width);
  if (!isOffEdge) cells[from + step]?.focus();
}
