// The automatic opponents against random play, through the real moves, with seeded dice.
import { isLethal } from "../../src/subsystems/duel/rules";
import { suggestion } from "../../src/subsystems/mass-combat/battle";
import { scatter, toPlace } from "../../src/subsystems/mass-combat/deploy";
import { material } from "../../src/subsystems/mass-combat/general";
import { boardOf, movesFor, signOf } from "../../src/subsystems/mass-combat/rules";
import { seeded } from "../support/random.js";
import { gm, Table } from "../support/table.js";
import { median } from "./stats.js";

const DUELS = 2000;
const BATTLES = 100;
const MOVES_EACH = 30;

function seededTable(seed) {
  const table = Object.assign(new Table(), { random: seeded(seed) });
  return { table, any: (items) => items[table.random(items.length)] };
}

export async function measureDuellist() {
  const results = { won: 0, lost: 0, undecided: 0 };
  const openings = new Map();
  for (let seed = 0; seed < DUELS; seed++) {
    const { table, any } = seededTable(seed);
    const at = await table.start(gm, "duel", {
      duellists: [{ name: "Automatic", isAutomatic: true }, { name: "Random" }],
    });
    while (!table.state(at).ending) {
      if (!table.state(at).prize) await table.move(gm, at, "turnPrize");
      const { prize, round, B } = table.state(at);
      await table.choose(at, { B: { card: any(B.hand) } });
      if (round === 1) openings.set(prize, (openings.get(prize) ?? new Set()).add(table.state(at).last.bids.A));
    }
    const duel = table.state(at);
    const dead = new Set(
      Object.values(duel.injuries).flatMap(({ seat, prize }) => (isLethal(duel, prize) ? [seat] : [])),
    );
    results[dead.size !== 1 ? "undecided" : dead.has("B") ? "won" : "lost"] += 1;
  }
  const { won, lost, undecided } = results;
  return {
    "Decided duels won by the automatic opponent": `${((100 * won) / (won + lost)).toFixed(1)}% (${won} won, ${lost} lost, ${undecided} undecided)`,
    "Different opening bids for one prize, median": median([...openings.values()].map(({ size }) => size)),
  };
}

export async function measureGeneral() {
  const army = { siege: true, stronghold: true, champions: 2, wizards: 2, terror: true, weaklings: 3000, king: 1 };
  const [times, stretches] = [[], []];
  let ahead = 0;
  for (let seed = 0; seed < BATTLES; seed++) {
    const { table, any } = seededTable(seed);
    const [ours, theirs] = seed % 2 ? ["white", "black"] : ["black", "white"];
    const at = await table.start(gm, "battle", { [ours]: { ...army, commander: "automatic" }, [theirs]: army });
    const ids = toPlace(table.state(at), theirs).map(([id]) => id);
    await table.choose(at, {
      [theirs]: { squares: await scatter(table.state(at), theirs, ids, {}, async (squares) => any(squares)) },
    });

    for (let count = 0; count < 2 * MOVES_EACH; count++) {
      const battle = table.state(at);
      const legal = movesFor(battle, battle.turn);
      if (legal.length === 0) break;
      const marks = [performance.now()];
      const breathe = async () => void marks.push(performance.now());
      const move = battle.turn === ours ? await suggestion(battle, breathe) : any(legal);
      if (battle.turn === ours) {
        await breathe();
        times.push(marks.at(-1) - marks[0]);
        stretches.push(Math.max(...marks.slice(1).map((mark, index) => mark - marks[index])));
      }
      await table.move(gm, at, "move", move);
    }
    if (material(boardOf(Object.values(table.state(at).pieces))) * signOf(ours) > 0) ahead += 1;
  }
  return {
    "Battles with the automatic general ahead on material": `${ahead} of ${BATTLES}`,
    "The general's time for a move, median and longest": `${median(times).toFixed(0)} and ${Math.max(...times).toFixed(0)} ms`,
    "Its longest stretch without yielding": `${Math.max(...stretches).toFixed(0)} ms`,
  };
}
