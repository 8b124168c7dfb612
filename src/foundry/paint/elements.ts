export type Input = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** By tag, not `instanceof`, which fails for elements in a detached window. */
export function isInput(node: EventTarget | null): node is Input {
  return node !== null && "tagName" in node && ["INPUT", "TEXTAREA", "SELECT"].includes(String(node.tagName));
}

export function isElement(node: EventTarget | null): node is HTMLElement {
  return node !== null && "closest" in node;
}
