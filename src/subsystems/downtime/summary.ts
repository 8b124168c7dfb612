import { clipped, phrase, type Word } from "../../sdk";
import { bonds } from "../../sdk/people";
import type { Client } from "../../sdk/windows";
import { planFor } from "./character";
import type { Seat } from "./party-view";
import { lateAnswers } from "./questions";
import { DEVOTIONS, openWeeks, spellsRenewed } from "./rules";
import { KINDS, type Party } from "./state";
import { lateLine, planWords, reportLines } from "./story";
import { goalRemark } from "./week";

/** What a chat service such as Discord takes in one message. */
const LONGEST_SUMMARY = 1999;
const SHORTEST_LINE = 40;

const words = (key: string, data?: Record<string, Word>) => phrase(`downtime.summary.${key}`, data);

/** The longest lines give way first, and the closing ones never. */
function fitted(lines: readonly string[], closing: string): string {
  const room = LONGEST_SUMMARY - closing.length - 2;
  let most = room;
  const body = () => lines.map((line) => clipped(line, most)).join("\n");
  while (body().length > room && most > SHORTEST_LINE) most = Math.floor(most * 0.9);
  return `${clipped(body(), room)}\n\n${closing}`;
}

/** Only what this character's own player already sees: nobody else's week, and nothing of the GM's. */
export function summaryOf({ world, say }: Client, party: Party, { seat, member, person, own }: Seat): string {
  if (!own) return "";
  const { character } = own;
  const { state: routine } = own.record;
  const { downtime, stress } = routine;
  const { means } = character;
  const section = (heading: Word, lines: readonly Word[]) =>
    lines.length > 0 ? ["", say(heading), ...lines.map((line) => `- ${say(line).replace(/\s+/g, " ")}`)] : [];
  const last = party.reports[seat];
  const late = lateAnswers(party).filter(({ uuid }) => uuid === member.uuid);
  const standing = [
    ...(stress > 0 ? [words("stress", { stress })] : []),
    ...character.goals.filter(({ weeks }) => weeks > 0).map((goal) => goalRemark(goal).text),
    ...(["prayer", "research"] as const)
      .filter((kind) => character.casts(DEVOTIONS[kind]))
      .map((kind) => phrase(`downtime.streak.${kind}`, { level: spellsRenewed(downtime[kind] + 1) ?? 0 })),
    ...(means.hasPatron ? [phrase(downtime.isOutOfFavour ? "downtime.outOfFavour" : "downtime.inFavour")] : []),
    ...(means.hasPatron && downtime.bidding ? [phrase("downtime.bidding", { bidding: downtime.bidding })] : []),
    ...(bonds.in(world)?.neglected(world, member.uuid) ?? []).map(({ text }) => text),
  ];
  const plans = openWeeks(party, world.clock()).map((week) => {
    const plan = planFor(party, week, routine, character);
    return words("planned", { week, plan: plan.isAssumed && !plan.isAway ? words("noPlan") : planWords(plan) });
  });
  const kinds = KINDS.filter((kind) => kind !== "errand" || means.hasPatron).map((kind) =>
    phrase(`downtime.kind.${kind}`),
  );
  const lines = [
    say(words("title", { name: person.name, week: party.week })),
    ...section(words("last"), [...(last ? reportLines(last) : []), ...late.map(lateLine)]),
    ...section(words("standing"), standing),
    ...section(words("coming"), plans),
  ];
  return fitted(lines, say(words("closing", { count: means.actions, kinds, week: String(party.week) })));
}
