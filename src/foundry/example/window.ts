// A night of carousing, as the GM and a player see it, which leaves nothing in the world.
import pLimit from "p-limit";
import { valueAt } from "../../engine/change";
import { procedureNamed } from "../../engine/definition/catalog";
import { address, type Target } from "../../engine/definition/procedure";
import { NEW } from "../../engine/moves/request";
import { run } from "../../engine/moves/run";
import { phrase } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import { panel } from "../../engine/view/panel";
import type { Offer } from "../../engine/view/scope";
import { openManual } from "../documents/manual";
import { loadSubsystems } from "../loading";
import { TesseraeWindow } from "../windows/window";
import { notify, say } from "../words";
import { exampleTable } from "./table";

const [SUBSYSTEM, PLAY] = ["carousing", "night"];

async function begin() {
  const table = exampleTable(SUBSYSTEM);
  const { store, gm, actors } = table;
  const inTurn = pLimit(1);
  /** One at a time, as a referee takes them. Whichever side is pressed, the GM may do it. */
  const make = ({ payload = {}, ...offer }: Offer): Promise<Target> =>
    inTurn(() => run(store, gm, { ...offer, payload, id: store.newId(), version: store.version }));
  const payload = {
    revellers: actors.map(({ uuid }) => uuid),
    place: say(phrase("core.example.place")),
  };
  const target = await make({
    at: address({ procedure: PLAY, uuid: NEW }),
    step: "",
    move: "start",
    subject: "",
    payload,
  });
  return { ...table, make, target };
}

let night: Awaited<ReturnType<typeof begin>>;
let shown: TesseraeWindow | undefined;

function view() {
  const { store, gm, player, target } = night;
  const { head, state } = loadTarget(store, target);
  const sides = [gm, player].map((user) => {
    const card = panel({ world: store, user }, procedureNamed(store, PLAY), target.uuid);
    // An ended card would point to its chronicle, and this one has none.
    return { isGM: user.isGM, card: head.ended ? { ...card, teaching: undefined } : card };
  });
  return { sides, step: head.ended ? "done" : valueAt(state, ["turn"]) ? "draw" : "morning" };
}

export async function openExample(): Promise<TesseraeWindow> {
  await loadSubsystems([SUBSYSTEM]);
  night = await begin();
  shown ??= new TesseraeWindow(
    { name: "example", title: "core.example.title", icon: "graduation-cap", size: { width: 660, height: 700 } },
    {
      owner: "example",
      fragment: () => ({ template: "window", view: { id: "core.example", template: "example", view: view() } }),
      send: (offer) => night.make(offer),
      async act(name, subject) {
        if (name === "again") night = await begin();
        else if (name === "manual") await openManual(subject === SUBSYSTEM ? subject : "core");
        else notify(phrase("core.example.only"), "info");
      },
    },
  );
  return shown.show();
}
