// The desk and the timeline in a campaign of one week, and of three years.
import { api, startMorning, uuidOf, windowOf } from "../e2e/support/play.js";
import { ready } from "../e2e/support/table.js";
import { median } from "./stats.js";
import { atTable } from "./table.js";
import { watchFrames } from "./timing.js";

const [WEEKS, PLAYS, CHARACTERS, ACTORS] = [150, 2000, 30, 1000];
const WEEK = 7 * 86_400;
const OPENINGS = 11;
const PARTY = ["Brannoc", "Isolde", "Pip", "Maren"].map(uuidOf);
const WINDOWS = { "The desk": ["launcher", []], "The timeline": ["campaign", ["campaign"]] };

async function playWeek(gm) {
  const night = await startMorning(gm);
  await api(gm, "move", night, "finish");
  const weeks = await api(gm, "start", "weeks", { members: PARTY });
  for (const uuid of PARTY) {
    await api(gm, "move", `circle@${uuid}`, "add", { name: "Old Tam" });
    await api(gm, "move", `routine@${uuid}`, "plan", { week: 1, actions: [{ kind: "train" }] });
  }
  await api(gm, "move", weeks, "close");
  await gm.evaluate(async () => void (await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))));
  return { night, weeks };
}

/** The same events, told again so many weeks earlier. */
function earlier(events, weeks, copy) {
  return Object.entries(events).map(([key, text]) => {
    const [at, order, written, event] = JSON.parse(text);
    const date = `${weeks} weeks before`;
    return [`${key}${copy}`, JSON.stringify([at - weeks * WEEK, order - copy, written - copy, { ...event, date }])];
  });
}

/** Copies what the week has left, on the server, until there is as much as after three years. */
function age({ journal, actors }, played) {
  const [night, weeks] = [played.night, played.weeks].map((at) => journal.find(({ _id }) => at.endsWith(_id)));
  const ids = (count, letter) => Array.from({ length: count }, (_, nth) => [String(nth).padStart(16, letter), nth + 1]);
  for (const [_id, nth] of ids(PLAYS - 2, "p")) {
    const events = Object.fromEntries(earlier(night.flags.tesserae.events, nth % WEEKS, nth));
    journal.push({ ...night, _id, flags: { tesserae: { ...night.flags.tesserae, events } } });
  }
  const week = weeks.flags.tesserae.events;
  const told = ids(Math.ceil((WEEKS * CHARACTERS) / PARTY.length), "w");
  weeks.flags.tesserae.events = Object.fromEntries(told.flatMap(([, nth]) => earlier(week, nth % WEEKS, nth)));
  const [hero, extra] = ["Brannoc", "Wight"].map((name) => actors.find((each) => each.name === name));
  for (const [_id, nth] of ids(CHARACTERS - PARTY.length, "c")) actors.push({ ...hero, _id, name: `Hero ${nth}` });
  for (const [_id, nth] of ids(ACTORS - actors.length, "a")) actors.push({ ...extra, _id, name: `Extra ${nth}` });
}

/** After a reload, from the call until the frame that shows the window. */
async function openings(gm, [id, args]) {
  await gm.reload().then(() => ready(gm));
  await gm.waitForTimeout(8000);
  await gm.evaluate(watchFrames);
  const times = [];
  while (times.length < OPENINGS) {
    const time = await gm.evaluate(async (args) => {
      const began = performance.now();
      await game.modules.get("tesserae").api.open(...args);
      await new Promise((resolve) => globalThis.afterFrame(resolve));
      return performance.now() - began;
    }, args);
    times.push(time);
    await windowOf(gm, id).locator('[data-action="close"]').click();
    await gm.waitForTimeout(400);
  }
  return { first: times[0], later: median(times.slice(1)) };
}

export const measureMemory = () =>
  atTable(["gm"], async ([gm], host) => {
    const played = await playWeek(gm);
    const [young, figures] = [{}, {}];
    for (const [name, window] of Object.entries(WINDOWS)) young[name] = await openings(gm, window);
    age(host.world, played);
    for (const [name, window] of Object.entries(WINDOWS)) {
      for (const [when, time] of Object.entries(await openings(gm, window))) {
        const base = young[name][when];
        figures[`${name}, ${when}`] =
          `${time.toFixed(0)} ms, ${(time / base).toFixed(2)} times the ${base.toFixed(0)} ms after one week`;
      }
    }
    const writes = host.writes.length;
    await api(gm, "move", `circle@${PARTY[0]}`, "add", { name: "Hask" });
    figures["Bytes written for a new bond there"] = host.writes
      .slice(writes)
      .reduce((all, { bytes }) => all + bytes, 0);
    return figures;
  });
