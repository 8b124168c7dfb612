import { absentIn, rehomed, withArrivals } from "../../backup/absent";
import { checkUuid, entryUuid, type Backup } from "../../backup/file";
import { changesIn } from "../../backup/changes";
import { candidatesFor, hasData, matchesIn, type Answers, type Match } from "../../backup/match";
import { rewritesFor, type Rewrite } from "../../backup/plan";
import { forImport } from "../../backup/secrets";
import { sheetChangesFor } from "../../backup/sheets";
import { clockGap, playsEndedBy } from "../../backup/timeline";
import { whenOf } from "../../backup/when";
import { same } from "../../engine/change";
import { phrase } from "../../engine/phrase";
import { hasShutBox } from "../../engine/secrets/box";
import { CAMPAIGN } from "../../engine/world";
import { listControl } from "../../parts/forms/field";
import { language } from "../words";
import { world } from "../world";
import { gather } from "./gather";

/** An import that the GM is looking at. */
export interface Proposal {
  file: Backup;
  answers: Answers;
  /** The file holds only those who were absent at an earlier import, and the rest is this world as it stands. */
  isLate: boolean;
}

export function planOf({ file, answers, isLate }: Proposal): { matches: Match[]; backup: Backup } {
  const matches = matchesIn(world, file, answers);
  return {
    matches,
    backup: isLate
      ? withArrivals(forImport(world, gather("all")), matches)
      : rehomed(file, matches, absentIn(world.flags(CAMPAIGN))),
  };
}

function questionView({ from, to, namesakes }: Match, all: readonly Match[]) {
  const isFree = (uuid: string) => uuid === to || !all.some((other) => other.to === uuid);
  const others = candidatesFor(world, from.uuid)
    .filter(({ uuid }) => isFree(uuid))
    .toSorted((a, b) => Number(namesakes.includes(b.uuid)) - Number(namesakes.includes(a.uuid)))
    .map(({ uuid, name }) => ({
      value: uuid,
      label: namesakes.includes(uuid) ? phrase("backup.namesake", { name, id: uuid.slice(-4) }) : name,
    }));
  const choices = [
    ...(to === undefined ? [{ value: "?", label: phrase("backup.choose") }] : []),
    { value: "", label: phrase("backup.leaveOut") },
    ...others,
  ];
  const control = listControl("backup", "to", choices, to === undefined ? "?" : (to ?? ""), {
    act: "match",
    subject: from.uuid,
  });
  return { ...control, label: from.name, key: from.uuid };
}

export function recordsView(rewrites: readonly Rewrite[]) {
  return rewrites
    .map((rewrite) => ({
      name:
        rewrite.uuid === CAMPAIGN
          ? phrase("core.book.name")
          : (world.actor(rewrite.uuid)?.trueName ?? world.nameOf(rewrite.uuid) ?? rewrite.uuid),
      ...changesIn(world, rewrite),
      isEmptied: Object.values(rewrite.flags).every((flag) => flag === undefined),
      sheet: sheetChangesFor(world, rewrite).flatMap((change) =>
        change.kind === "hitPoints" ? phrase("backup.hitPoints", { value: change.value, max: change.max }) : [],
      ),
    }))
    .filter(({ subsystems }) => subsystems.length > 0);
}

function clockView(backup: Backup) {
  const gap = clockGap(world, backup);
  if (!gap) return undefined;
  const by = gap.days > 0 ? phrase("backup.days", { count: gap.days }) : phrase("backup.underADay");
  return { isAhead: gap.isAhead, words: phrase(gap.isAhead ? "backup.clockOn" : "backup.clockBack", { by }) };
}

export function previewView(proposal: Proposal) {
  const { file, isLate } = proposal;
  const { matches, backup } = planOf(proposal);
  const rewrites = rewritesFor(world, backup);
  const plays = backup.entries.map(entryUuid).filter((uuid) => rewrites.some((each) => each.uuid === uuid));
  const standing = plays.filter((uuid) => Object.keys(world.flags(uuid) ?? {}).length > 0);
  const nameOf = (uuid: string) => world.nameOf(uuid) ?? uuid;
  const strangers = matches.filter(({ by, from }) => by !== "uuid" && candidatesFor(world, from.uuid).length > 0);
  const absent = matches.flatMap(({ from, to }) => (to === null && hasData(from) ? from.name : []));
  const changes = {
    records: recordsView(rewrites.filter(({ uuid }) => !plays.includes(uuid))),
    added: plays.length - standing.length,
    checks: backup.checks.filter((check) => rewrites.some(({ uuid }) => uuid === checkUuid(check))).length,
    replaced: isLate ? [] : standing.map(nameOf),
    ended: playsEndedBy(world, backup).map(({ uuid }) => nameOf(uuid)),
    hasSettings: backup.settings !== undefined && !same(backup.settings, gather("rules").settings),
    clock: clockView(backup),
  };
  return {
    ...changes,
    isSame: Object.values(changes).every((each) => (Array.isArray(each) ? each.length === 0 : !each)),
    about: isLate
      ? phrase("backup.absent.about")
      : phrase(`backup.scope.${file.scope}`, { date: whenOf(file.savedAt, language()) }),
    questions: strangers
      .filter(({ from, to }) => hasData(from) || to !== null)
      .map((match) => questionView(match, matches)),
    absent: absent.length > 0 && phrase("backup.absent.kept", { count: absent.length, names: absent }),
    importing: phrase(changes.clock?.isAhead ? "backup.importAndMove" : "backup.import"),
    hasPassphrase: !!file.lock?.current && hasShutBox(world.keys(), JSON.stringify(file)),
  };
}
