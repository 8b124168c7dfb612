import { dragged, dropped, el, fill, iconButton } from "../api/dom.js";
import { Hooks } from "../api/hooks.js";
import { fromUuid } from "../api/packs.js";
import { listen, state } from "../api/state.js";

const PAGES = 5;
const macroIn = (slot) => state.collections.macros.get(state.user.hotbar[slot]);

async function drop(data, slot) {
  if (!Hooks.call("hotbarDrop", globalThis.ui.hotbar, data, slot) || data.type !== "Macro") return;
  let macro = await fromUuid(data.uuid);
  if (macro?.pack) macro = await state.classes.Macro.create({ ...macro.toObject(), author: null, folder: null });
  if (macro) await state.user.assignHotbarMacro(macro, slot, { fromSlot: data.slot });
}

function drawSlot(slot) {
  const macro = macroIn(slot);
  const clear = (event) => {
    event.preventDefault();
    state.user.assignHotbarMacro(null, slot);
  };
  return el(
    "button.slot",
    {
      type: "button",
      "data-slot": slot,
      title: macro?.name,
      "aria-label": macro?.name ?? `Empty slot ${slot}`,
      ...dropped((data) => drop(data, slot)),
      ...(macro && { onclick: () => macro.execute(), oncontextmenu: clear }),
      ...(macro && dragged({ type: "Macro", uuid: macro.uuid, slot })),
    },
    macro && el("img", { src: macro.img, alt: "", draggable: "false" }),
    el("span.key", {}, slot % 10),
  );
}

export function createHotbar() {
  const slotAt = (position) => (hotbar.page - 1) * 10 + position;
  const turn = (step) => () => hotbar.changePage(((hotbar.page - 1 + step + PAGES) % PAGES) + 1);
  const hotbar = {
    element: el("nav#hotbar", { "aria-label": "Hotbar" }),
    page: 1,
    changePage(page) {
      hotbar.page = page;
      hotbar.render();
    },
    render() {
      const pager = el(
        "div.pager",
        {},
        iconButton("#hotbar-next", "fa-solid fa-caret-up", "Next hotbar page", turn(1)),
        el("span", {}, hotbar.page),
        iconButton("#hotbar-previous", "fa-solid fa-caret-down", "Previous hotbar page", turn(-1)),
      );
      const slots = Array.from({ length: 10 }, (_, index) => drawSlot(slotAt(index + 1)));
      fill(hotbar.element, slots, pager);
    },
  };
  // Redrawing for every change of a user's flags would swallow a click in progress.
  let drawn = JSON.stringify(state.user.hotbar);
  listen("User", () => {
    if (drawn !== (drawn = JSON.stringify(state.user.hotbar))) hotbar.render();
  });
  listen("Macro", hotbar.render);
  listen("key", (code) => /^Digit\d$/.test(code) && macroIn(slotAt(Number(code.at(-1)) || 10))?.execute());
  hotbar.render();
  return hotbar;
}
