import { expect, test } from "vitest";
import { readInput } from "../../src/engine/input";
import { targetAt } from "../../src/engine/procedure";
import { catalog } from "../../src/registry";
import { offersIn } from "../support/offers.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

/** What a GM would have had to type. */
const TYPED = {
  "circle add": { name: "Tam" },
  "legacy depart": { fates: ["slain"] },
  "graveyard addPlace": { name: "Crypt" },
  "marks mark": { name: "Stealth" },
};

function deskAt(table) {
  const sheet = { system: { attributes: { hp: { value: 9, max: 9 } } } };
  const picks = [ann, bob, undefined].map((owner) => {
    const name = owner?.name ?? "Ogre";
    return {
      name,
      uuid: table.addActor(name, { owner, isCharacter: !!owner, sheet: structuredClone(sheet) }),
      side: owner ? "friendly" : "hostile",
    };
  });
  const none = () => undefined;
  return {
    world: table,
    user: gm,
    say,
    selected: () => picks.slice(1),
    party: () => picks.slice(0, 2),
    targeted: () => [],
    tracked: () => [],
    character: none,
    scene: none,
  };
}

test.each(catalog.subsystems)(
  "$id is played from its window with every other subsystem off",
  async ({ id, screen, procedures }) => {
    const table = new Table();
    table.random = seeded(8);
    table.off = catalog.subsystems.flatMap((each) => (each.id === id ? [] : each.id));
    const desk = deskAt(table);
    const draft = screen.open(desk, readInput(screen.options, {}, id), undefined);
    const played = [];
    for (let turn = 0; turn < 25 && played.length < 5; turn++) {
      const view = screen.view(desk, draft);
      expect(JSON.stringify(view)).not.toContain("core.refused.off");
      const offers = offersIn(view).filter(({ move }) => !["undo", "show", "seal"].includes(move));
      const { at, move, subject, payload } = offers[table.random(offers.length)];
      const { procedure } = targetAt(at);
      const given = { ...payload, ...TYPED[`${procedure} ${move}`] };
      const problem = await refusal(
        move === "start" ? table.start(gm, procedure, given) : table.move(gm, at, move, { subject, ...given }),
      );
      expect(problem).not.toBe("core.refused.off");
      if (problem === "accepted" && procedures.some((own) => own.id === procedure)) played.push(move);
    }
    expect(played).not.toEqual([]);
  },
);
