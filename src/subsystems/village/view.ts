import { phrase, type ViewScope } from "../../sdk";
import { controls, inOrder, listControl } from "../../sdk/forms";
import { personView, playerControl, playersOf, scoresView, userName } from "../../sdk/people";
import { rollTableChoices } from "../../sdk/tables";
import { layOut } from "../../sdk/windows";
import type { VillageMove } from "./index";
import { describingForm, whoseTurn } from "./moves";
import { customsForm, ID, scoresForm, type Village, type Villager } from "./state";

const CARDS_A_PAGE = 12;
const ON_CHAT_CARD = 24;
const NAMES_SUGGESTED = 100;
const IN_WEB = 20;
/** How far from the middle of a face an arrow stops. From below it must also clear the name. */
const ARROW_GAP = { aside: 31, below: 50 };

/** The shortest line that has room for its words and its arrow, and how far a web is spread to give it that. */
const TIE_ROOM = { length: 150, mostSpread: 1.6 };

/** On two dice a low score is nothing to remark on. */
function scoresOf({ scores, isMinor }: Pick<Villager, "scores" | "isMinor">) {
  return scoresView(scores).map((each) => ({ ...each, isLow: each.isLow && !isMinor }));
}

function cardOf({ world, user, state, offer }: ViewScope<Village, VillageMove>, [id, villager]: [string, Villager]) {
  const { actor, since, isMinor } = villager;
  const other = state.villagers[villager.other ?? ""]?.name ?? "";
  const clock = world.clock();
  const [edit, override] = [offer("edit", id), offer("override", id)];
  const fields = edit && controls(ID, describingForm, { ...villager, other }, edit);
  return {
    ...villager,
    id,
    other,
    scores: scoresOf(villager),
    years:
      isMinor &&
      since !== undefined &&
      Math.max(0, Math.floor((clock.now - since) / (clock.daysPerYear * clock.secondsPerDay))),
    playedBy: actor && world.actor(actor) && { name: userName(world, playersOf(world, { uuid: actor })[0] ?? null) },
    play: offer("play", id),
    player: user.isGM && playerControl(world),
    growUp: offer("growUp", id),
    // An imported villager may lack these, but one who has them is not to lose them.
    fields: fields && {
      ...fields,
      occupation: { ...fields.occupation, mayBeBlank: false },
      want: { ...fields.want, mayBeBlank: false },
    },
    overrides: override && controls(ID, scoresForm, villager.scores, override),
    remove: offer("remove", id),
  };
}

function turnView({ world, user, state, offer }: ViewScope<Village, VillageMove>, all: readonly [string, Villager][]) {
  const { rolled, rolls, isGenerational } = state.village;
  const turn = whoseTurn(world, state);
  const describe = offer("describe");
  return (
    turn && {
      key: rolls,
      name: userName(world, turn),
      isMinor: rolled?.isMinor ?? (isGenerational && rolls % 2 === 1),
      scores: rolled && scoresOf(rolled),
      roll: offer("roll"),
      pass: offer("pass"),
      passText: phrase(turn === user.id ? "village.pass" : "village.passFor"),
      describe,
      fields: describe && rolled && controls(ID, describingForm, rolled),
      names: describe && all.slice(0, NAMES_SUGGESTED).map(([, { name }]) => name),
      close: offer("close"),
    }
  );
}

export function villageAdvice({ world, user, state }: ViewScope<Village, VillageMove>) {
  const turn = whoseTurn(world, state);
  if (!turn) return phrase(Object.keys(state.villagers).length > 0 ? "village.advice.pick" : "village.advice.empty");
  if (turn !== user.id) return phrase(user.isGM ? "village.advice.lead" : "village.advice.watch");
  return phrase(state.village.rolled ? "village.advice.describe" : "village.advice.roll");
}

/** The chat card: the newest index card and whose turn it is, which together fit a small screen. Others are folded. */
export function villageView(scope: ViewScope<Village, VillageMove>) {
  const all = inOrder(scope.state.villagers).reverse();
  return {
    count: all.length,
    turn: turnView(scope, all),
    cards: all.slice(0, 1).map((each) => cardOf(scope, each)),
    older: all.slice(1, ON_CHAT_CARD).map((each) => cardOf(scope, each)),
    hasMore: all.length > ON_CHAT_CARD,
  };
}

const folded = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

function matching({ villagers }: Village, search: string): [string, Villager][] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const holds = ({ name, occupation, want, tie }: Villager) => {
    const text = folded(`${name} ${occupation} ${want} ${tie}`);
    return words.every((word) => text.includes(word));
  };
  return inOrder(villagers)
    .filter(([, villager]) => holds(villager))
    .reverse();
}

/** The window: a page of the cards that match the search. */
export function boxView(scope: ViewScope<Village, VillageMove>, search: string, asked: number) {
  const { world, state, offer } = scope;
  const found = matching(state, search);
  const pages = Math.max(1, Math.ceil(found.length / CARDS_A_PAGE));
  const page = Math.min(asked, pages);
  const [begin, set] = [offer("begin"), offer("set")];
  const tables = rollTableChoices(world);
  const sources = [{ value: "", label: phrase("village.ownList") }, ...tables];
  const turnTo = (to: number) => to >= 1 && to <= pages && { act: "page", payload: { page: to } };
  return {
    search,
    count: Object.keys(state.villagers).length,
    found: found.length,
    cards: found.slice((page - 1) * CARDS_A_PAGE, page * CARDS_A_PAGE).map((each) => cardOf(scope, each)),
    paging: pages > 1 && { page, pages, back: turnTo(page - 1), on: turnTo(page + 1) },
    turn: turnView(scope, search ? matching(state, "") : found),
    setup: begin && { begin, users: world.users() },
    fields: set && controls(ID, customsForm, state.village, set),
    table: set && tables.length > 0 && listControl(ID, "table", sources, state.village.table, set),
    growUp: offer("growUp"),
    mayImport: offer("import") !== undefined,
    clear: offer("clear"),
  };
}

function roomyLayout(ids: readonly string[], ties: readonly { source: string; target: string }[]) {
  const { width, height, at } = layOut(ids, ties);
  const lengths = ties.map(({ source, target }) =>
    Math.hypot(at(source).x - at(target).x, at(source).y - at(target).y),
  );
  const spread = Math.min(TIE_ROOM.mostSpread, TIE_ROOM.length / Math.min(TIE_ROOM.length, ...lengths));
  const scaled = (value: number) => Math.round(value * spread);
  return {
    width: scaled(width),
    height: scaled(height),
    at: (id: string) => ({ x: scaled(at(id).x), y: scaled(at(id).y) }),
  };
}

/** Those nearest to one villager, by their ties. In a small village that is everyone. */
export function webView(scope: ViewScope<Village, VillageMove>, focus: string | undefined) {
  const { world, state } = scope;
  const all = inOrder(state.villagers);
  const neighbours = new Map<string, string[]>(
    all.map(([id, { other }]) => [id, other && state.villagers[other] ? [other] : []]),
  );
  for (const [id, { other }] of all) neighbours.get(other ?? "")?.push(id);
  const first = focus && neighbours.has(focus) ? focus : all.at(-1)?.[0];
  const near = new Set(first ? [first] : []);
  for (const id of near) for (const next of neighbours.get(id) ?? []) if (near.size < IN_WEB) near.add(next);
  const shown = all.filter(([id]) => all.length <= IN_WEB || near.has(id));
  const ids = shown.map(([id]) => id);
  const ties = shown.flatMap(([source, { other, tie }]) =>
    other && ids.includes(other) ? [{ source, target: other, tie }] : [],
  );
  const { width, height, at } = roomyLayout(ids, ties);
  return {
    width,
    height,
    part: shown.length < all.length && { shown: shown.length, count: all.length },
    people: shown.map(([id, { name }]) => ({
      ...at(id),
      person: personView(world, { name, uuid: null }),
      isFocus: id === first,
      send: { act: "focus", payload: { id } },
    })),
    ties: ties.map(({ source, target, tie }) => {
      const [a, b] = [at(source), at(target)];
      const gap = a.y - b.y > Math.abs(a.x - b.x) ? ARROW_GAP.below : ARROW_GAP.aside;
      const share = 1 - gap / Math.max(gap, Math.hypot(b.x - a.x, b.y - a.y));
      const path = `M${a.x} ${a.y}l${Math.round((b.x - a.x) * share)} ${Math.round((b.y - a.y) * share)}`;
      const isNear = source === first || target === first;
      return { tie, path, isNear, x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    }),
    cards: shown.filter(([id]) => id === first).map((each) => cardOf(scope, each)),
    kin: shown.flatMap(([, { name, tie, other }]) => (other === first ? { name, tie } : [])),
  };
}
