/** @import { Colour } from "./painter.js" */

const storedAs = "codebase-memory-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
export const groupColours = 8;

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(storedAs) ?? (systemIsDark.matches ? "dark" : "light");
}

export function switchTheme() {
  localStorage.setItem(storedAs, document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
}

/** The name of a group's colour. Groups beyond the palette stay grey, so that no colour means two things. @param {number} group */
export const groupColour = (group) => (group >= 0 && group < groupColours ? `group-${group}` : "plain");

/** Reads the style sheet's colours, which are all written #rrggbb. @returns {(name: string, opacity?: number) => Colour} */
export function palette() {
  const style = getComputedStyle(document.documentElement);
  return (name, opacity = 1) => {
    const rgb = Number.parseInt(style.getPropertyValue(`--${name}`).trim().slice(1), 16);
    return [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, opacity];
  };
}
