// This browser's theme and canvas switch.
const THEME = "stand-in.theme";

export const currentTheme = () => (localStorage.getItem(THEME) === "light" ? "light" : "dark");

export function setTheme(theme) {
  localStorage.setItem(THEME, theme);
  for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === currentTheme());
}

/** `?theme=` and `?canvas=` are stored, then dropped from the address so that a reload keeps later choices. */
export function applyPreferences() {
  const query = new URLSearchParams(location.search);
  setTheme(query.get("theme") ?? currentTheme());
  if (query.has("canvas")) localStorage.setItem("core.noCanvas", String(query.get("canvas") === "off"));
  history.replaceState(null, "", `/?user=${query.get("user")}`);
}
