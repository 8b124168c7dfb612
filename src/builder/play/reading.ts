// One throw of a roll, read against its rows and specials.
import { clipped, phrase, refuse, type Word } from "../../sdk";
import { holds, meaningIn, namesUsed, numberOf } from "../definition/names";
import { diceCount, poolOf, poolText } from "../definition/pool";
import { byRange, rowFor, specialsOf } from "../definition/rows";
import type { Roll, Special } from "../definition/schema";
import { shownChance } from "../odds/fraction";
import { chanceOf } from "../odds/rolls";
import type { Cell, Thrown } from "./board";
import type { Chain, Frame } from "./chain";
import { cellsOf } from "./odds-lines";
import { present, type Who } from "./sitting";
import { thrown } from "./throw";
import { titled } from "./words";

/** Above this many lines, a result keeps only its own chance. */
const ODDS_KEPT = 12;

export const NO_WORDS = { total: 0, margin: 0, passes: 0, dice: 0, matches: 0 };

async function throwFor(chain: Chain, frame: Frame, roll: Roll, who: Who) {
  const values = chain.values(frame, who);
  const pool = poolOf(roll, values) ?? refuse("builder.formula.noSides");
  const { dice, shown, total } = await thrown(pool, chain.thrower(frame));
  const target = numberOf(values, roll.against, null);
  const formulas = roll.exceptions.find(({ when }) => holds(values, when)) ?? roll;
  const factors = [...new Set(namesUsed(values.definition, formulas.dice))].flatMap((name) => {
    const { input } = meaningIn(values.definition, name);
    return input && values.lookup(name) !== 0 ? { name: input.name, value: values.lookup(name) } : [];
  });
  const met = specialsOf(roll, values).flatMap(({ special, fits }) => {
    const faces = dice.filter(({ isKept }) => isKept || !special.isKeptOnly).map(({ face }) => face);
    const matches = faces.filter((face) => fits(face, faces.filter((other) => other === face).length)).length;
    return matches >= special.atLeast ? { special, matches } : [];
  });
  const shows: Thrown = { who, formula: poolText(pool), dice: shown, modifier: pool.modifier, factors, total, target };
  return { who, shows, met, words: { ...NO_WORDS, total, margin: total - (target ?? 0), dice: diceCount(pool) } };
}

type Throw = Awaited<ReturnType<typeof throwFor>>;

/** What the rows are read by, and whose result it is. */
function verdictOf(
  roll: Roll,
  throws: readonly Throw[],
  needed: number,
): { reading: number; winners: Throw[]; verdict?: Word } {
  const margins = throws.map(({ words }) => words.margin).sort((a, b) => b - a);
  const [best = 0, next = 0] = margins;
  const reading = roll.rollers === "worst" ? (margins.at(-1) ?? 0) : best;
  const winners = throws.filter(({ words }) => words.margin === reading);
  const names = present(winners.map(({ who }) => who)).map(({ name }) => name);
  if (roll.rollers === "each") return { reading, winners };
  if (roll.rollers === "opposed")
    return {
      reading: best - next,
      winners,
      verdict: best === next ? phrase("builder.play.tie") : phrase("builder.play.leads", { names, lead: best - next }),
    };
  if (roll.rollers !== "passes")
    return { reading, winners, verdict: phrase(`builder.play.${roll.rollers}`, { names }) };
  const passes = margins.filter((margin) => margin >= 0).length;
  const verdict = phrase(roll.needed.trim() ? "builder.play.passedOf" : "builder.play.passed", {
    passes,
    all: throws.length,
    needed,
  });
  return { reading: passes - needed, winners: [...throws], verdict };
}

/** One throw by each of these, the row that it comes to, and the specials that it meets. `after` is the frame for what follows. */
export async function readOnce(
  chain: Chain,
  frame: Frame,
  roll: Roll,
  rollers: readonly Who[],
  columns: number[],
  isApart: boolean,
) {
  const { definition } = chain.sitting;
  const values = rollers.map((who) => chain.values(frame, who));
  const odds = chain.odds(frame, roll, rollers);
  const throws: Throw[] = [];
  for (const who of rollers) throws.push(await throwFor(chain, frame, roll, who));
  const needed = roll.rollers === "passes" && values[0] ? numberOf(values[0], roll.needed, 0) : 0;
  const { reading, winners, verdict } = verdictOf(roll, throws, needed);
  const met: Special[] =
    roll.rollers === "each" ? throws.flatMap((each) => each.met.map(({ special }) => special)) : [];
  const row = rowFor(byRange(roll.rows), reading, met);
  const instead = met.find(({ replacesRow }) => replacesRow);
  const passes = throws.filter(({ words }) => words.margin >= 0).length;
  const margin = roll.rollers === "opposed" || roll.rollers === "passes" ? { margin: reading } : {};
  const after: Frame = {
    ...frame,
    subjects: present(winners.map(({ who }) => who)),
    words: { ...NO_WORDS, ...winners[0]?.words, passes, ...margin },
  };
  const matched = (each: Throw, special: Special): Frame => ({
    ...after,
    subjects: present([each.who]),
    words: { ...each.words, passes, matches: each.met.find((one) => one.special === special)?.matches ?? 0 },
  });

  const cells: Cell[] = [];
  for (const { column, text } of row ? cellsOf(row, columns, !isApart && columns.length === 1) : [])
    cells.push({
      heading: roll.columns.length > 1 ? (roll.columns[column] ?? "") : "",
      ...(await chain.filled(after, text, roll.rollsText)),
    });
  if (instead?.text && throws[0])
    cells.push({ heading: "", ...(await chain.filled(matched(throws[0], instead), instead.text, roll.rollsText)) });
  const { name = "", tone = "plain" } = instead ?? row ?? {};
  const [winner, rival] = winners;
  const leader = roll.rollers === "opposed" && winner && !rival ? throws.indexOf(winner) : undefined;
  const isHit = (line: NonNullable<typeof odds>["lines"][number]) =>
    line.row ? line.row === row && line.leader === leader : met.some((each) => each.name === line.label);
  const mayShowRows = frame.isSecret || definition.isForPlayers;
  const result =
    [name, cells.map(({ text }) => text).join(" · ")].filter(Boolean).join(": ") || String(after.words.total);
  const title = roll.name || definition.title;
  const whose = roll.rollers === "each" || leader !== undefined ? winner?.who?.name : undefined;
  const said = titled(title, titled(whose, clipped(result, 400)));
  const chance =
    odds &&
    chanceOf(odds.cases, (each) =>
      instead
        ? each.met.includes(instead)
        : row
          ? each.row === row && each.leader === leader
          : each.reading === reading,
    );
  chain.add(frame, {
    kind: "roll",
    said,
    about: roll.isRemembered ? after.subjects.slice() : undefined,
    title: roll.name,
    throws: throws.map((each) => ({
      ...each.shows,
      isLeading:
        (throws.length > 1 && (roll.rollers === "passes" ? each.words.margin >= 0 : winners.includes(each))) ||
        undefined,
    })),
    verdict,
    name,
    tone,
    cells,
    chance: chance && shownChance(chance),
    odds:
      odds && mayShowRows && odds.lines.length <= ODDS_KEPT
        ? odds.lines.map((line) => ({
            range: line.range,
            label: line.label,
            tone: line.tone,
            percent: line.percent,
            fraction: line.fraction,
            isHit: isHit(line) || undefined,
          }))
        : [],
  });

  const specials = throws.flatMap((each) =>
    each.met.map(({ special }) => ({
      special,
      frame: matched(each, special),
      isSaid: special === instead,
      whose: throws.length > 1 ? each.who?.name : undefined,
    })),
  );
  return { after, row, specials };
}
