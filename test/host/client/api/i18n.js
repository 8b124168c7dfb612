import { getProperty, mergeObject } from "../../common/utils.js";

const [translations, fallback] = [{}, {}];
const textIn = (words, key) => [getProperty(words, key)].find((text) => typeof text === "string");

export const i18n = {
  lang: "en",
  translations,
  has: (key, orEnglish = true) =>
    (textIn(translations, key) ?? (orEnglish ? textIn(fallback, key) : undefined)) !== undefined,
  localize: (key) => textIn(translations, key) ?? textIn(fallback, key) ?? key,
  // A placeholder without data reads "undefined", as it does in Foundry.
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
};

/** English stands in for each word that the chosen language lacks. */
export async function loadLanguages({ id, languages = [] }, chosen) {
  i18n.lang = document.documentElement.lang = chosen;
  for (const { lang, path } of languages.filter(({ lang }) => [chosen, "en"].includes(lang))) {
    mergeObject(lang === chosen ? translations : fallback, await (await fetch(`/modules/${id}/${path}`)).json());
  }
}
