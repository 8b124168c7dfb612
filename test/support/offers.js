/** Every move that a view has a control for. */
export function offersIn(view) {
  if (typeof view !== "object" || view === null) return [];
  return "move" in view && "at" in view ? [view] : Object.values(view).flatMap(offersIn);
}
