// What this browser or tab has chosen: theme, font size, language, canvas, sidebar and Dice So Nice.
const THEME = "stand-in.theme";
const FONT = "stand-in.font";
const DICE = "stand-in.dice3d";
const SIDEBAR = "stand-in.sidebar";

/** Undefined when Dice So Nice is not installed. */
export const diceMode = () => ["on", "held", "disabled"].find((mode) => mode === sessionStorage.getItem(DICE));

export const startsExpanded = () => sessionStorage.getItem(SIDEBAR) === "expanded";

export const currentTheme = () => (localStorage.getItem(THEME) === "light" ? "light" : "dark");

export function setTheme(theme) {
  localStorage.setItem(THEME, theme);
  for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === currentTheme());
}

export const fontSize = () => Number(localStorage.getItem(FONT)) || 16;

/** Foundry's Font Size setting changes the root's size, and so only what is measured in `rem`. */
export function setFontSize(pixels) {
  localStorage.setItem(FONT, pixels);
  document.documentElement.style.fontSize = `${fontSize()}px`;
}

/** The address's choices are stored, then dropped from it so that a reload keeps later ones. */
export function applyPreferences() {
  const query = new URLSearchParams(location.search);
  setTheme(query.get("theme") ?? currentTheme());
  setFontSize(query.get("fontSize") ?? fontSize());
  if (query.has("language")) localStorage.setItem("core.language", JSON.stringify(query.get("language")));
  if (query.has("canvas")) localStorage.setItem("core.noCanvas", String(query.get("canvas") === "off"));
  if (query.has("dice3d")) sessionStorage.setItem(DICE, query.get("dice3d"));
  if (query.has("sidebar")) sessionStorage.setItem(SIDEBAR, query.get("sidebar"));
  history.replaceState(null, "", `/?user=${query.get("user")}`);
}
