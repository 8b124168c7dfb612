// The processor time of the module's own code while a GM's page loads.
import { api, startMorning } from "../e2e/support/play.js";
import { ready } from "../e2e/support/table.js";
import { median } from "./stats.js";
import { atTable } from "./table.js";

const PLAYS = 2000;
const LOADS = 7;

/** Samples that have any of the module's scripts anywhere on their stack. */
function timeIn({ nodes, samples, timeDeltas }) {
  const ours = new Set();
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const mark = ({ id, callFrame, children = [] }, isOurs) => {
    if (isOurs || callFrame.url.includes("/modules/tesserae/")) ours.add(id);
    for (const child of children) mark(byId.get(child), ours.has(id));
  };
  mark(nodes[0], false);
  return samples.reduce((total, id, index) => total + (ours.has(id) ? timeDeltas[index] : 0), 0) / 1000;
}

async function loads(page) {
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Profiler.enable");
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    await profiler.send("Profiler.start");
    await page.reload().then(() => ready(page));
    await page.waitForTimeout(1000);
    times.push(timeIn((await profiler.send("Profiler.stop")).profile));
  }
  return median(times);
}

export const measureStartUp = () =>
  atTable(["gm"], async ([gm], host) => {
    const flush = () =>
      gm.evaluate(async () => void (await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))));
    await flush();
    const empty = await loads(gm);
    const at = await startMorning(gm);
    await api(gm, "move", at, "finish");
    await flush();
    const entry = host.world.journal.find(({ _id }) => at.endsWith(_id));
    for (let copy = 1; copy < PLAYS; copy++) host.world.journal.push({ ...entry, _id: String(copy).padStart(16, "p") });
    const full = await loads(gm);
    if ((await gm.evaluate(() => game.journal.size)) < PLAYS) throw new Error("The plays did not reach the page.");
    return {
      [`Start-up with ${PLAYS} ended plays`]: `${full.toFixed(0)} ms, ${(full / empty).toFixed(2)} times the ${empty.toFixed(0)} ms of an empty world`,
    };
  });
