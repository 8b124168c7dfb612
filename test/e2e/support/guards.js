// Two faults that fail any browser test: a refusal that its user never hears of, and a `{placeholder}` in sight.
import { inspect } from "node:util";

const PLACEHOLDER = /\{[a-z]\w*\}/gi;
const PATIENCE = 5000;
/** The same words twice within this time are shown once. */
const ECHO = 1000;

/** Runs in the page, and reports through the console. */
function lookOut(pattern) {
  const tell = (kind, text = "") => console.debug("guard", kind, text);
  const hasOne = (text) => text?.includes("{") && new RegExp(pattern, "i").test(text);
  const LABELS = ["title", "placeholder", "aria-label", "alt"];

  function look(node) {
    if ((node.parentElement ?? node).closest?.("style, script, pre.flags")) return;
    const parts = node.querySelectorAll ? [node, ...node.querySelectorAll(LABELS.map((name) => `[${name}*="{"]`))] : [];
    const texts = [node.textContent, ...parts.flatMap((part) => LABELS.map((name) => part.getAttribute(name)))];
    for (const text of texts.filter(hasOne)) tell("shown", text);
  }
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(look);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: LABELS });
  const note = (text) => hasOne(text) && tell("typed", text);
  document.addEventListener("input", ({ target }) => target.files?.[0]?.text().then(note) ?? note(target.value), true);

  addEventListener("stand-in:notification", () => tell("heard"));
  addEventListener("stand-in:ready", () => {
    const reporting = (kind, call) =>
      async function (...args) {
        try {
          return await call.apply(this, args);
        } catch (error) {
          tell(kind, error.message);
          throw error;
        }
      };
    Macro.prototype.execute = reporting("refused", Macro.prototype.execute);
    const module = game.modules.get("tesserae");
    if (!module?.api) return;
    // A script that makes a move is handed the refusal itself. If that is a macro, its failure is reported above.
    const { move, undo } = module.api;
    const watched = { move: { value: reporting("caught", move) }, undo: { value: reporting("caught", undo) } };
    module.api = Object.create(module.api, watched);

    const [asked, { emit }] = [new Set(), game.socket];
    game.socket.emit = (channel, signal, options) => {
      // Not what a test forges.
      if (signal?.request && new Error().stack.includes("/modules/tesserae/")) asked.add(signal.request.id);
      emit(channel, signal, options);
    };
    game.socket.on("module.tesserae", (signal) => {
      if (signal?.kind === "answer" && asked.delete(signal.id) && signal.refusal) tell("refused", signal.refusal.key);
    });
  });
}

export function createGuards(problems, host) {
  /** What a test has typed, chosen as a file or passed in is its own text, which must be shown as it is. */
  const typed = new Set();
  const noteTyped = (text) => text.match(PLACEHOLDER)?.forEach((each) => typed.add(each));
  const waits = new Set();
  noteTyped(JSON.stringify(host.world));

  async function watch(page, user) {
    const unheard = new Set();
    let heardAt = 0;
    const hear = () => unheard.forEach((end) => end());

    function awaitWord(reason) {
      const wait = new Promise((resolve) => {
        const end = () => (clearTimeout(timer), unheard.delete(end), resolve());
        const timer = setTimeout(
          () => end(problems.push(`${user}: a refusal showed no notification: ${reason}`)),
          PATIENCE,
        );
        unheard.add(end);
      });
      waits.add(wait);
    }

    function checkShown(text) {
      for (const placeholder of new Set(text.match(PLACEHOLDER))) {
        const problem = `${user}: ${placeholder} was shown`;
        const around = text.slice(Math.max(0, text.indexOf(placeholder) - 40)).slice(0, 100);
        if (!typed.has(placeholder) && !problems.some((each) => each.startsWith(problem)))
          problems.push(`${problem}: ${around}`);
      }
    }

    page.on("console", (message) => {
      const [, kind, text] = (message.type() === "debug" && /^guard (\w+) (.*)$/s.exec(message.text())) || [];
      if (kind === "typed") noteTyped(text);
      if (kind === "shown") checkShown(text);
      if (kind === "heard") heardAt = message.timestamp();
      if (kind === "heard" || kind === "caught") hear();
      if (kind === "refused" && message.timestamp() - heardAt > ECHO) awaitWord(text);
    });
    page.on("close", hear).on("load", hear);

    const evaluate = page.evaluate.bind(page);
    page.evaluate = (script, ...args) => {
      const whole = { depth: 10, maxArrayLength: null, maxStringLength: null };
      noteTyped(`${String(script).replaceAll("${", "")} ${inspect(args, whole)}`);
      return evaluate(script, ...args);
    };
    await page.addInitScript(lookOut, PLACEHOLDER.source);
  }

  return { watch, settle: () => Promise.all(waits) };
}
