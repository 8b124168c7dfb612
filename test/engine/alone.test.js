import { expect, test } from "vitest";
import { targetAt } from "../../src/engine/definition/procedure";
import { readInput } from "../../src/engine/input";
import { catalog } from "../../src/registry";
import { clientAt, seatParty } from "../support/client.js";
import { offersIn } from "../support/offers.js";
import { seeded } from "../support/random.js";
import { gm, refusal, Table } from "../support/table.js";

/** What a GM would have had to type. */
const TYPED = {
  "circle add": { name: "Tam" },
  "legacy depart": { fates: ["slain"] },
  "graveyard addPlace": { name: "Crypt" },
  "marks mark": { name: "Stealth" },
};

test.each(catalog.subsystems.filter(({ isUnlisted }) => !isUnlisted))(
  "$id is played from its window with every other subsystem off",
  async ({ id, screen, procedures }) => {
    const table = new Table();
    table.random = seeded(8);
    table.off = catalog.subsystems.flatMap((each) => (each.id === id ? [] : each.id));
    const client = clientAt(table, gm, seatParty(table));
    const draft = screen.open(client, readInput(screen.options, {}, id), undefined);
    const played = [];
    for (let turn = 0; turn < 25 && played.length < 5; turn++) {
      const view = screen.view(client, draft);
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
