import { LIMITS, phrase, recordOf, refuse } from "../../sdk";
import { bonds, currentName, type Occasioned } from "../../sdk/people";
import { circle } from "./circle";
import { addBond, NEEDED_FACTS } from "./moves";
import { isAboutToLapse } from "./rules";
import type { Circle } from "./state";
import { timeLeft } from "./view";
import { candidatesIn, spend } from "./visits";

function entryFor({ relationships }: Circle, { kind, origin }: Occasioned) {
  return Object.entries(relationships).find(([, bond]) => bond.kind === kind && bond.origins.includes(origin));
}

/** A note with the lines that were told replaced. One that has been rewritten since is left alone. */
function retold(note: string, was: string, now: string): string {
  const lines = `\n${note}\n`;
  if (!was) return !now || lines.includes(`\n${now}\n`) ? note : `${note}\n${now}`.trim();
  return lines.replace(`\n${was}\n`, () => (now ? `\n${now}\n` : "\n")).trim();
}

export const keepingBonds = bonds.by({
  needs: NEEDED_FACTS,

  known(world, uuid) {
    const all = Object.values(recordOf(world, circle, uuid)?.relationships ?? {});
    const tended = all.filter(({ kind }) => kind === "friend" || kind === "bullied");
    return [...new Set(tended.map((bond) => currentName(world, bond)))];
  },

  candidates: (world, uuid, who) => candidatesIn(world, recordOf(world, circle, uuid), who),

  neglected: (world, uuid) =>
    Object.values(recordOf(world, circle, uuid)?.relationships ?? {})
      .filter((bond) => isAboutToLapse(bond, world.clock()))
      .map((bond) => {
        const data = { name: currentName(world, bond), when: timeLeft(bond, world.clock()) };
        return { tone: "bad", text: phrase(`links.tend.due.${bond.kind}`, data) };
      }),

  spend,

  find(world, occasioned) {
    const record = recordOf(world, circle, occasioned.uuid);
    return record && (entryFor(record, occasioned)?.[1] ?? null);
  },

  record(tools, { uuid, kind, origin, key }, who, note) {
    const record = tools.edit(circle, uuid) ?? refuse("core.refused.gone");
    const newId = () => (record.relationships[key] ? tools.newId() : key);
    addBond({ ...tools, newId }, uuid, record, { ...who, kind, note, origins: [origin] });
  },

  retell({ world, edit, log }, occasioned, was, now) {
    const record = edit(circle, occasioned.uuid);
    const [key, bond] = (record && entryFor(record, occasioned)) ?? [];
    if (!record || !key || !bond) return;
    const note = retold(bond.note, was, now ?? "");
    if (note.length <= LIMITS.note) bond.note = note;
    if (now !== null) return;

    bond.origins = bond.origins.filter((each) => each !== occasioned.origin);
    const isGone = key === occasioned.key && !bond.note && bond.origins.length === 0;
    if (isGone) delete record.relationships[key];
    const names = { name: world.nameOf(occasioned.uuid) ?? "", other: bond.name };
    log(isGone ? "relationships.log.withdrawn" : "relationships.log.kept", names);
  },
});
