import { getProperty, mergeObject } from "../../common/utils.js";

const translations = {};

export const i18n = {
  lang: "en",
  translations,
  has: (key) => typeof getProperty(translations, key) === "string",
  localize: (key) => (i18n.has(key) ? getProperty(translations, key) : key),
  // A placeholder without data reads "undefined", as it does in Foundry.
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
};

export async function loadLanguages({ id, languages = [] }) {
  for (const { path } of languages.filter(({ lang }) => lang === i18n.lang)) {
    mergeObject(translations, await (await fetch(`/modules/${id}/${path}`)).json());
  }
}
