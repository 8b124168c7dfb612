import { attempt, look, PAGE, procedureNamed, USER, valueAt, type ViewScope } from "../../sdk";
import { controls, listControl } from "../../sdk/forms";
import { personView } from "../../sdk/people";
import { beliefsIn, knowledgeIn, speakersIn } from "./beliefs";
import type { LoreMove } from "./lore";
import { beliefForm, groundForm, ID, linkTo, secretTruth, truthForm, type Lore } from "./state";
import { truthWords } from "./story";

const NEWEST_ON_CARD = 3;

function beliefView(scope: ViewScope<Lore, LoreMove>, belief: ReturnType<typeof knowledgeIn>[number]) {
  const { world, user, offer } = scope;
  const { id, secret, revealed } = belief;
  const truth = secretTruth.peek(scope, secret ?? undefined);
  const isUnreadable = user.isGM && secret !== null && !truth;
  const [decide, reword] = [!isUnreadable && offer("decide", id), offer("reword", id)];
  return {
    id,
    text: belief.text,
    person: personView(world, { name: belief.author, uuid: null }),
    revealed: revealed && { verdict: revealed.verdict, words: truthWords(revealed) },
    isUnreadable,
    fields: decide && controls(ID, truthForm, truth, decide),
    reveal: truth && offer("reveal", id),
    wording: reword && controls(ID, beliefForm, belief, reword).text,
    strike: offer("strike", id),
  };
}

function speakersView(scope: ViewScope<Lore, LoreMove>) {
  const { world, user: viewer, state, offer } = scope;
  // By name, since a voice's moves look at this record.
  const voice = procedureNamed(world, "voice");
  return speakersIn(world, state).map(({ user, toWait }) => {
    const own = attempt(() => look(scope, voice, USER + user.id));
    return {
      id: user.id,
      person: personView(world, { name: user.name, uuid: null }),
      toWait,
      isMine: user.id === viewer.id,
      problem: (viewer.isGM || user.id === viewer.id) && own.problem,
      post: own.value?.offer("post"),
      pass: own.value?.offer("pass"),
      raise: offer("raise", user.id),
    };
  });
}

function setupView({ world, state, offer }: ViewScope<Lore, LoreMove>) {
  const { players } = state.worldbuilding;
  const all = world.users().filter(({ isGM }) => !isGM);
  const seated = all.toSorted((a, b) => players.indexOf(a.id) - players.indexOf(b.id));
  const begin = offer("begin");
  return (
    begin && {
      begin,
      fields: controls(ID, groundForm, state.worldbuilding),
      players: seated.map(({ id, name }) => ({ id, name, isIn: players.length === 0 || players.includes(id) })),
      first: listControl(
        ID,
        "first",
        seated.map(({ id, name }) => ({ value: id, label: name })),
        players[0],
      ),
    }
  );
}

export function loreView(scope: ViewScope<Lore, LoreMove>) {
  const { world, user, state, offer } = scope;
  const own = state.worldbuilding;
  const beliefs = knowledgeIn(world, state)
    .map((belief) => beliefView(scope, belief))
    .reverse();
  const speakers = own.isOpen ? speakersView(scope) : [];
  const [set, chooseArea] = [offer("set"), offer("chooseArea")];
  const struck = Object.entries(beliefsIn(world, state)).filter(([id]) => user.isGM && state.glosses[id]?.isStruck);
  const isExported = valueAt(world.flags(`${PAGE}${own.entry}.${own.page}`), ["page"]) !== undefined;
  return {
    ...own,
    hasBegun: own.players.length > 0,
    isOnline: own.mode === "online",
    link: linkTo(own.map),
    pickArea: !own.area && own.isOpen && chooseArea && controls(ID, groundForm, own, chooseArea).area,
    newcomer: speakers[0]?.person.name,
    setup: setupView(scope),
    fields: set && controls(ID, groundForm, own, set),
    speakers,
    mine: speakers.find(({ isMine }) => isMine),
    scribe: user.isGM && speakers.filter(({ post }) => post),
    beliefs,
    latest: beliefs.find(({ id, revealed }) => revealed && id === own.latest),
    newest: beliefs.slice(0, NEWEST_ON_CARD),
    older: beliefs.slice(NEWEST_ON_CARD),
    struck: struck.map(([id, { text }]) => ({ text, restore: offer("strike", id, { isStruck: false }) })),
    close: offer("close"),
    export: beliefs.length > 0 && offer("export"),
    journal: isExported && { act: "chronicle", subject: `lore@JournalEntry.${own.entry}` },
  };
}
