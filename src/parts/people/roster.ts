import * as v from "valibot";
import { NO_PAYLOAD } from "../../engine/definition/procedure";
import { actsOf, type Act, type Client, type LeftOut, type Pick } from "../../engine/definition/screen";
import { uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { attempt, phrase, refuse } from "../../engine/phrase";
import { look } from "../../engine/view/scope";
import { CAMPAIGN } from "../../engine/world";
import { controls, note } from "../forms/field";
import { partiesIn } from "./parties";
import { currentParty, party } from "./party";
import { isUnique, numbered, personFrom, personView, spread } from "./person";
import { withParty } from "./pointing";
import { leftOutWords } from "./left-out";
import { choose, type Bar, type Chosen } from "./selection";

const ROSTER_SOURCES = ["selected", "tracked", "party"] as const;
type RosterSource = (typeof ROSTER_SOURCES)[number];

export interface Roster<Traits> {
  source: RosterSource;
  /** The party that it was filled from, if not the one in play. */
  party?: string;
  members: (Pick & { key: string; traits: Traits })[];
  /** For the members' keys, which must outlast reordering. */
  added: number;
  leftOut: LeftOut[];
}

/** Reads "Thug x8, 2 x Wolf; 3 rats, Odile". Copies are numbered, and quotes keep a name with a comma or a number whole. */
export function parseNames(text: string): string[] {
  return (text.match(/(?:["“][^"”\n]*["”]|[^,;\n])+/g) ?? [])
    .map((entry) => entry.trim())
    .filter(Boolean)
    .flatMap((entry) => {
      const match =
        /^(?<name>.*\S)(?:\s+[x*]|\s*×)\s*(?<count>\d+)$|^(?<first>\d+)(?:\s*[x*]\s+|\s*×\s*|\s+)(?<last>.+)$/iu.exec(
          entry,
        );
      const { name, count, first, last } = match?.groups ?? {};
      const copies = Number(count ?? first ?? 1);
      const base = (name ?? last ?? entry).replace(/^["“]([^"”]+)["”]$/, "$1");
      if (copies < 1 || copies > LIMITS.roster) refuse("core.roster.badCount", { entry, limit: LIMITS.roster });
      if (base.length > LIMITS.name - 4) refuse("core.roster.longName", { limit: LIMITS.name - 4 });
      return copies === 1 ? [base] : Array.from({ length: copies }, (_, index) => `${base} ${index + 1}`);
    });
}

/** The list that set-ups share. `form` holds the fields that a subsystem keeps for each member. `bars` keep people off it who were only pointed at, and not added one by one. */
export function rosterOf<Form extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  subsystem: string,
  form: Form,
  traitsOf: (client: Client, pick: Pick) => v.InferOutput<typeof form>,
  bars: readonly Bar[] = [],
) {
  type Ours = Roster<v.InferOutput<typeof form>>;
  const act = actsOf<{ roster: Ours }>();

  function add(roster: Ours, client: Client, picks: readonly Pick[]): void {
    const fresh = picks.filter(
      ({ uuid }, index) =>
        !isUnique(uuid) || ![...roster.members, ...picks.slice(0, index)].some((member) => member.uuid === uuid),
    );
    if (roster.members.length + fresh.length > LIMITS.roster) refuse("core.roster.full", { limit: LIMITS.roster });
    for (const pick of fresh) {
      const name = numbered(
        pick.name,
        roster.members.map((member) => member.name),
      );
      roster.members.push({ ...pick, name, key: `m${roster.added++}`, traits: traitsOf(client, pick) });
    }
  }

  const empty = (source: RosterSource = "selected"): Ours => ({ source, members: [], added: 0, leftOut: [] });

  function filled(client: Client, { source, picks, leftOut }: Chosen<RosterSource>, added = 0): Ours {
    const roster = { ...empty(source), added, leftOut };
    add(roster, client, picks);
    return roster;
  }

  /** From the selected tokens, else the tracker, else the party. */
  function gather(client: Client, from: readonly [RosterSource, ...RosterSource[]] = ROSTER_SOURCES): Ours {
    return filled(client, choose(client, from, bars));
  }

  function addActors(roster: Ours, client: Client, uuids: readonly string[]): void {
    const given = uuids.map((uuid) => ({ name: "", uuid }));
    const picks = spread(client.world, given).map((who): Pick => ({
      ...personFrom(client.world, who),
      side: "neutral",
    }));
    add(roster, client, picks);
    roster.leftOut = roster.leftOut.filter(({ name }) => !picks.some((pick) => pick.name === name));
  }

  const acts: Record<string, Act<{ roster: Ours }>> = {
    rosterFrom: act({
      payload: v.object({ source: v.picklist(ROSTER_SOURCES) }),
      run(draft, { source }, client) {
        const chosen = choose(client, [source], bars);
        if (chosen.picks.length + chosen.leftOut.length === 0) refuse(`core.roster.none.${source}`);
        draft.roster = filled(client, chosen, draft.roster.added);
      },
    }),
    rosterParty: act({
      payload: v.object({ party: v.string() }),
      run(draft, { party }, client) {
        const chosen = choose(withParty(client, party), ["party"], bars);
        draft.roster = { ...filled(client, chosen, draft.roster.added), party };
      },
    }),
    rosterType: act({
      payload: v.object({ names: note() }),
      run({ roster }, { names }, client) {
        const typed = parseNames(names).map((name): Pick => ({ name, uuid: null, side: "neutral" }));
        add(roster, client, typed.length > 0 ? typed : refuse("core.refused.noName"));
      },
    }),
    rosterDrop: act({
      payload: v.object({ uuid: uuidSchema }),
      run: ({ roster }, { uuid }, client) => addActors(roster, client, [uuid]),
    }),
    rosterRemove: act({
      payload: NO_PAYLOAD,
      run({ roster }, _, __, key) {
        roster.members = roster.members.filter((member) => member.key !== key);
      },
    }),
    rosterRaise: act({
      payload: NO_PAYLOAD,
      run({ roster: { members } }, _, __, key) {
        const index = members.findIndex((member) => member.key === key);
        if (index > 0) members.splice(index - 1, 0, ...members.splice(index, 1));
      },
    }),
    // With no subject, it edits everyone.
    rosterEdit: act({
      payload: v.partial(form),
      run({ roster }, traits, _, key) {
        for (const member of roster.members) if (!key || member.key === key) Object.assign(member.traits, traits);
      },
    }),
  };

  /** For the `roster` template, whose block draws each member's own controls. */
  function view(client: Client, { members, source, party: chosen, leftOut }: Ours) {
    const [current, parties] = [currentParty(client.world), partiesIn(client.world)];
    const uuids = members.map(({ uuid }) => uuid).filter(isUnique);
    const saving = attempt(() => look(client, party, CAMPAIGN)).value;
    return {
      sources: [
        ...ROSTER_SOURCES.map((each) => ({
          label:
            (each === "party" && current && parties.find(({ id }) => id === current)?.name) ||
            phrase(`core.roster.from.${each}`),
          send: { act: "rosterFrom", payload: { source: each } },
          isActive: each === source && chosen === undefined,
        })),
        ...parties
          .filter(({ id }) => id !== current)
          .map(({ id, name }) => ({
            label: name,
            send: { act: "rosterParty", payload: { party: id } },
            isActive: id === chosen,
          })),
      ],
      leftOut: leftOutWords(leftOut),
      members: members.map((member) => ({
        key: member.key,
        side: member.side,
        person: personView(client.world, member),
        fields: controls(subsystem, form, member.traits, { act: "rosterEdit", subject: member.key }),
      })),
      save: uuids.length > 0 ? saving?.offer("save", "", { uuids }) : undefined,
    };
  }

  return { empty, filled, add, gather, addActors, acts, view };
}
