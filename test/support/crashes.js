// Drops the referee after each write of a move in turn, and checks that the next one ends where an unbroken run does.
import assert from "node:assert/strict";
import { same } from "../../src/engine/change";
import { address } from "../../src/engine/definition/procedure";
import { run } from "../../src/engine/moves/run";
import { readHead } from "../../src/engine/storage/ledger";

const DICE = ["roll", "pick", "draw"];
const PARTS = ["now", "live", "posts", "thrown", "leftOver", "script", "ids", "chronicles", "documents"];
const copyOf = (part) => (part instanceof Map ? new Map(part) : Array.isArray(part) ? [...part] : part);
const saved = (table) => Object.fromEntries(PARTS.map((part) => [part, copyOf(table[part])]));

/** Each `procedure move` that has been cut off at every write, in this worker. */
export const crashed = new Set();

function standing(table) {
  const documents = [...table.documents.keys()].map((uuid) => {
    const { ledgers = {}, ...flags } = table.flags(uuid);
    const heads = Object.keys(ledgers).map((id) => {
      const { state, pending, doubts, height, ended } = readHead({ ledgers }, id);
      return [id, { state, pending, doubts, height, ended }];
    });
    return [uuid, { ...flags, receipts: undefined, ledgers: Object.fromEntries(heads) }];
  });
  const { now, live, chronicles } = table;
  const hasCards = live.every((play) => table.hasCard(play));
  return { documents: Object.fromEntries(documents), now, live, chronicles: Object.fromEntries(chronicles), hasCards };
}

/** Runs a move with these in place of the table's dice and its hook before each write. */
async function runWith(table, [user, request, alone], diceFor, beforeWrite) {
  const usual = { dice: { ...table.dice }, beforeWrite: table.beforeWrite };
  for (const name of DICE) table.dice[name] = diceFor(usual.dice[name]);
  table.beforeWrite = beforeWrite;
  try {
    return await run(table, user, request, alone);
  } finally {
    Object.assign(table.dice, usual.dice);
    table.beforeWrite = usual.beforeWrite;
  }
}

/** Makes the move. The first of its kind at this table that has effects elsewhere is then tried with every crash. */
export async function runThroughCrashes(table, ...move) {
  const kind = `${move[1].at.split("@")[0]} ${move[1].move}`;
  if (table.survived.has(kind)) return address(await run(table, ...move));

  const [before, dice, writes] = [saved(table), [], []];
  const recording =
    (real) =>
    async (...args) => {
      dice.push(await real(...args));
      return structuredClone(dice.at(-1));
    };
  const at = address(await runWith(table, move, recording, (_, changes = []) => writes.push(changes)));
  const hasEffects = writes.some((changes) => changes.some(({ path }) => ["receipts", "newcomer"].includes(path[0])));
  if (!hasEffects) return at;

  const after = saved(table);
  await table.tidy();
  const whole = standing(table);
  const replay = (beforeWrite) => {
    const left = structuredClone(dice);
    table.ids = before.ids;
    return runWith(table, move, () => async () => left.shift(), beforeWrite);
  };
  for (let last = 1; last < writes.length; last++) {
    Object.assign(table, saved(before));
    let count = 0;
    await replay(() => assert(++count <= last, "The referee has gone.")).catch(() => {});
    table.ids += 1_000_000;
    await table.tidy();
    // A move that counted must be whole by now, with nobody left to send it again.
    const { head } = table.flags(at.split("@")[1]) ? table.load(at) : {};
    const hasCounted = head && (head.step === move[1].id || head.seen.includes(move[1].id));
    const mustBeWhole = () => {
      if (!same(standing(table), whole))
        assert.deepEqual(standing(table), whole, `${kind}, cut off after write ${last}`);
    };
    if (hasCounted) mustBeWhole();
    await replay(() => {});
    await table.tidy();
    mustBeWhole();
  }
  Object.assign(table, after);
  table.survived.add(kind);
  crashed.add(kind);
  return at;
}
