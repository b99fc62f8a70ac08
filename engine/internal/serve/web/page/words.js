// The page is written in English. Its own words are looked up here; what the tools say is shown as it is.

import { chinese } from "./chinese.js";

/** @type {Record<string, string>} */
let dictionary = {};

/** @param {string} english */
export const say = (english) => (Object.hasOwn(dictionary, english) ? dictionary[english] : english);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString()} ${dictionary[noun] ?? (count === 1 ? noun : `${noun}s`)}`;

/** Follows the setting ui-lang. It is called before the page shows any of the user's text. @param {string} setting */
export function chooseLanguage(setting) {
  if (!(setting === "auto" ? navigator.language : setting).startsWith("zh")) return;
  [dictionary, document.documentElement.lang] = [chinese, "zh"];
  for (const element of document.body.querySelectorAll("button, option, summary, label, input, select, nav")) {
    for (const child of element.childNodes) if (child instanceof Text) child.data = say(child.data);
    for (const attribute of element.attributes) if (["title", "placeholder", "aria-label"].includes(attribute.name)) attribute.value = say(attribute.value);
  }
}
