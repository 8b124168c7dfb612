// What a usual move sends, early and late in a long play or campaign.
import { TAROT } from "../../src/parts/dice/tarot";
import { movesFor } from "../../src/subsystems/mass-combat/rules";
import { api, stackDeck, startNight, stateOf, uuidOf } from "../e2e/support/play.js";
import { median } from "./stats.js";
import { atTable } from "./table.js";

const MOVES = 60;
const PARTY = ["Brannoc", "Isolde", "Pip", "Maren"].map(uuidOf);
const [brannoc] = PARTY;
const STORY = "It was a long night, and the goat would not be parted from the bishop. ".repeat(4);

/** Each begins something, and gives its nth move. */
const KINDS = {
  async "A carousing draw"(gm) {
    const at = await startNight(gm, { revellers: PARTY.map((uuid) => ({ uuid, threshold: 999 })), override: 999 });
    await stackDeck(gm, TAROT.slice(18));
    return (nth) => [at, "draw", { subject: `seat${nth % 4}` }];
  },
  async "A tale of the morning after"(gm) {
    const at = await startNight(gm);
    await api(gm, "move", at, "lastOrders");
    return async () => {
      await api(gm, "move", at, "grant", { seat: "seat0" });
      return [at, "tell", { subject: Object.keys((await stateOf(gm, at)).fortunes).at(-1), meaning: STORY }];
    };
  },
  async "A change to one of 13 fighters"(gm) {
    const at = await api(gm, "start", "strife", { fighters: [...PARTY, ...Array(9).fill({ name: "Thug" })] });
    return (nth) => [at, "adjust", { subject: `f${(nth % 13) + 1}`, vigor: 30 + nth }];
  },
  async "A chess move"(gm) {
    const army = { siege: true, champions: 2, weaklings: 3000, unready: true };
    const at = await api(gm, "start", "battle", { pcs: [], white: army, black: army });
    return async (nth) => {
      const battle = await stateOf(gm, at);
      const taken = Object.values(battle.pieces).map(({ square }) => square);
      const all = movesFor(battle, battle.turn);
      const quiet = all.filter(({ to }) => !taken.includes(to));
      return [at, "move", quiet[nth % quiet.length] ?? all[0]];
    };
  },
  "A new bond": () => (nth) => [`circle@${brannoc}`, "add", { name: `Friend ${nth}`, note: STORY }],
  "A dream": () => () => [`dreamer@${brannoc}`, "dream"],
  async "A day's travel"(gm) {
    const at = await api(gm, "start", "journey");
    return () => [at, "travel", { watches: 6 }];
  },
};

/** From an assistant's page, so that each move crosses the socket as a player's does. */
export const measureBytes = () =>
  atTable(["gm", "assistant"], async ([gm, sender], host) => {
    const figures = {};
    const sent = () =>
      ["gm", "assistant"]
        .flatMap((user) => host.received(user))
        .map((each) => JSON.stringify(each))
        .filter((text) => text.includes("module.tesserae"))
        .join("").length;
    for (const [kind, begin] of Object.entries(KINDS)) {
      const [next, sizes] = [await begin(gm), []];
      for (let nth = 0; nth < MOVES; nth++) {
        const move = await next(nth);
        const [writes, signals] = [host.writes.length, sent()];
        await api(sender, "move", ...move);
        sizes.push(host.writes.slice(writes).reduce((total, { bytes }) => total + bytes, sent() - signals));
      }
      figures[kind] =
        `${median(sizes.slice(0, 9))} bytes at first, ${median(sizes.slice(-9))} at last, ${Math.max(...sizes)} at most`;
    }
    return figures;
  });
