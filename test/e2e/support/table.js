// A stand-in host with real browser pages around it. See docs/stand-in.md.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { USERS } from "../../host/sample/users.js";
import { startHost } from "../../host/server/host.js";
import { ready } from "./actions.js";
import { ensureBrowser } from "./browser.js";
import { createGuards } from "./guards.js";

export * from "./actions.js";
export { userIdOf } from "../../host/sample/users.js";

const FLAGS = [
  // vtt.test is an insecure origin, like a table on a LAN: no crypto.subtle, randomUUID or clipboard.
  "--host-resolver-rules=MAP vtt.test 127.0.0.1",
  "--no-proxy-server",
  "--disable-gpu",
  "--disable-quic",
];
/** A test's page is gone before optimising its scripts would pay. The benchmark runs them as a user's browser does. */
const UNOPTIMISED = process.env.VITEST ? ["--js-flags=--max-opt=1"] : [];
/** The longest random pause before each message, file and frame. It brings out races that a quick machine hides. */
const JITTER = Number(process.env.TESSERAE_JITTER ?? 0);
const LINGER = 1000;
const DICE_MODES = ["off", "on", "held", "disabled"];

let launching, idleTimer;
let openTables = 0;

const launch = (more = []) => chromium.launch({ executablePath: ensureBrowser(), args: [...FLAGS, ...more] });

function borrowBrowser() {
  clearTimeout(idleTimer);
  launching ??= launch(UNOPTIMISED);
  openTables += 1;
  return launching;
}

/** The browser lingers for the next table, then goes, so that a plain script can end. */
function returnBrowser(browser) {
  if (--openTables) return;
  idleTimer = setTimeout(() => {
    launching = undefined;
    browser.close();
  }, LINGER);
}

function watch(page, user, problems) {
  page.on("pageerror", (error) => problems.push(`${user}: ${error.stack ?? error.message}`));
  page.on("console", (message) => {
    const deprecation = message.type() === "warning" && /deprecated/i.test(message.text());
    if (message.type() !== "error" && !deprecation) return;
    problems.push(`${user}: ${message.text()} (${message.location().url})`);
  });
}

/** Runs in the page. Only the module's frames are late, so that the browser's driver keeps its pace. */
function delayFrames(longest) {
  const request = globalThis.requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) =>
    new Error().stack.includes("/modules/") ? setTimeout(() => request(draw), Math.random() * longest) : request(draw);
}

/** What Dice So Nice has thrown on this page, oldest first: `{dice: [[face, faces], …], userId, messageId, landed}`. */
export const diceShown = (page) => page.evaluate(() => globalThis.standIn.dice3d.shown);

/** Waits for dice in the air on this page, then lands them all. */
export async function landDice(page) {
  const isFlying = () => globalThis.standIn.dice3d.shown.some(({ landed }) => !landed);
  await page.waitForFunction(isFlying, null, { polling: 50 });
  await page.evaluate(() => globalThis.standIn.dice3d.land());
}

/** A headless browser never hides a tab, so the page is only told that it is hidden. */
export const hideTab = (page, hidden = true) =>
  page.evaluate((hidden) => {
    const { document } = globalThis;
    Object.defineProperties(document, {
      hidden: { value: hidden, configurable: true },
      visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
    });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

export async function openTable({ module = process.env.TESSERAE_MODULE ?? "dist", world, ...options } = {}) {
  const scratch = world ? undefined : await mkdtemp(path.join(tmpdir(), "stand-in-world-"));
  const tidy = () => scratch && rm(scratch, { recursive: true, force: true });
  let host, browser;
  try {
    host = await startHost({ jitter: JITTER, ...options, module, world: world ?? scratch, record: true });
    browser = await (options.optimise ? launch() : borrowBrowser());
  } catch (error) {
    await host?.close();
    await tidy();
    throw error;
  }
  const url = `http://vtt.test:${host.port}`;
  const contexts = [];
  const problems = [];
  const guards = createGuards(problems, host);
  let closing;

  async function join(user, { viewport = { width: 1366, height: 768 }, theme, canvas = true, context, ...more } = {}) {
    const {
      dice3d = "off",
      motion = true,
      touch = false,
      sidebar = "expanded",
      language,
      fontSize,
    } = { ...options, ...more };
    if (!DICE_MODES.includes(dice3d)) throw new Error(`dice3d must be one of ${DICE_MODES.join(", ")}.`);
    if (!USERS.includes(user)) throw new Error(`There is no user "${user}". Choose from ${USERS.join(", ")}.`);
    const reducedMotion = motion ? "no-preference" : "reduce";
    if (!context) contexts.push((context = await browser.newContext({ viewport, reducedMotion, hasTouch: touch })));
    const page = await context.newPage();
    watch(page, user, problems);
    await guards.watch(page, user);
    if (JITTER) await page.addInitScript(delayFrames, JITTER);
    const choices = { user, theme, canvas: canvas ? "on" : "off", dice3d, sidebar, language, fontSize };
    const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
    await page.goto(`${url}/?${query}`);
    await ready(page);
    return page;
  }

  async function close() {
    await guards.settle();
    await Promise.all(contexts.map((context) => context.close()));
    await host.close();
    await tidy();
    await (options.optimise ? browser.close() : returnBrowser(browser));
  }

  return { url, host, join, problems, close: () => (closing ??= close()) };
}
