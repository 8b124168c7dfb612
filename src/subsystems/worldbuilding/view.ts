import { procedureNamed } from "../../engine/catalog";
import { attempt } from "../../engine/load";
import { look, type Sight } from "../../engine/sight";
import { PAGE, USER } from "../../engine/world";
import { valueAt } from "../../engine/change";
import { controls, listControl } from "../../parts/field";
import { personView } from "../../parts/person";
import { beliefsIn, knowledgeIn, speakersIn } from "./beliefs";
import { beliefForm, groundForm, ID, linkTo, secretTruth, truthForm, type Lore } from "./state";
import { truthWords } from "./story";

const NEWEST_ON_CARD = 3;

function beliefView(sight: Sight<Lore>, belief: ReturnType<typeof knowledgeIn>[number]) {
  const { world, user, offer } = sight;
  const { id, secret, revealed } = belief;
  const truth = secretTruth.peek(sight, secret ?? undefined);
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

function speakersView(sight: Sight<Lore>) {
  const { world, user: viewer, state, offer } = sight;
  // By name, since a voice's moves look at this record.
  const voice = procedureNamed(world, "voice");
  return speakersIn(world, state).map(({ user, toWait }) => {
    const own = attempt(() => look(sight, voice, USER + user.id));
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

function setupView({ world, state, offer }: Sight<Lore>) {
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

export function loreView(sight: Sight<Lore>) {
  const { world, user, state, offer } = sight;
  const own = state.worldbuilding;
  const beliefs = knowledgeIn(world, state)
    .map((belief) => beliefView(sight, belief))
    .reverse();
  const speakers = own.isOpen ? speakersView(sight) : [];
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
    setup: setupView(sight),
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
