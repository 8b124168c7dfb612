// Stored HTML keeps only what Foundry's published allow-list keeps: no svg, canvas, script, style or handlers.
import sanitizeHtml from "sanitize-html";

const words = (text) => text.trim().split(/\s+/);

const OPTIONS = {
  allowedTags: words(`
    a abbr address article aside b blockquote br button caption cite code col colgroup datalist dd del details dfn div
    dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i img input ins kbd label legend li main
    mark menu meter nav ol optgroup option output p pre progress q s samp section select small span strong sub summary
    sup table tbody td textarea tfoot th thead time tr u ul var`),
  allowedAttributes: {
    "*": words("aria-* class data-* dir draggable hidden id inert lang role style tabindex title"),
    a: words("href name rel target"),
    button: words("disabled name type value"),
    details: ["open"],
    img: words("alt height src width"),
    input: words("checked disabled list max min name placeholder readonly required step type value"),
    label: ["for"],
    meter: words("high low max min optimum value"),
    ol: words("reversed start type"),
    option: words("disabled label selected value"),
    progress: words("max value"),
    select: words("disabled multiple name required size"),
    td: words("colspan rowspan"),
    textarea: words("cols disabled name readonly rows"),
    th: words("colspan rowspan scope"),
    time: ["datetime"],
  },
  allowedSchemes: words("http https data mailto"),
};

function clean(holder, key) {
  if (typeof holder?.[key] === "string") holder[key] = sanitizeHtml(holder[key], OPTIONS);
}

/** Cleans the HTML fields of a source, or of changes to one, in place. */
export function sanitize(type, data) {
  if (type === "ChatMessage") for (const key of ["content", "==content", "flavor"]) clean(data, key);
  if (type === "JournalEntry" && Array.isArray(data.pages)) {
    for (const page of data.pages) sanitize("JournalEntryPage", page);
  }
  if (type === "JournalEntryPage") {
    for (const text of [data.text, data["==text"], data.text?.value]) clean(text, "content");
  }
}
