import { CREAM, GOLD, INK } from "./palette.js";
import { group } from "./shapes.js";

const TEXTURE = `<pattern id="tiles" width="8" height="8" patternUnits="userSpaceOnUse"><path d="M0 0h4v4H0zM6 4h2v4H6z" fill="#fff" opacity=".035"/><path d="M0 0h8M0 4h8M0 8h8M0 0v4M4 0v4M8 0v4M2 4v4M6 4v4" stroke="${INK}" stroke-width=".5" opacity=".16"/></pattern>`;

function border(bottom, colour) {
  const run = `d="M5.5 5.5H114.5V${bottom + 3.5}H5.5Z" stroke-width="3" stroke-dasharray="3 5"`;
  return `<path ${run} stroke="${colour}"/><path ${run} stroke="${GOLD}" stroke-dashoffset="4"/>`;
}

/**
 * Wraps a picture in card stock and a tiled border. Pictures are drawn with x = 0 down the middle of the card, so
 * they span x -51..51 and y 9..`bottom`. Faces stop short to leave the band where the page writes the card's name.
 */
export function card(field, picture, { bottom = 166, defs = "" } = {}) {
  const window = `x="9" y="9" width="102" height="${bottom - 9}" rx="2"`;
  return group(
    `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="200" viewBox="0 0 120 200" fill="none">`,
    `<defs>${TEXTURE}<clipPath id="window"><rect ${window}/></clipPath>${defs}</defs>`,
    `<rect x=".4" y=".4" width="119.2" height="199.2" rx="8" fill="${CREAM}" stroke="${INK}" stroke-width=".8"/>`,
    border(bottom, field),
    `<rect ${window} fill="${field}"/>`,
    `<g clip-path="url(#window)"><g transform="translate(60)" stroke="${INK}" stroke-width=".8" stroke-linejoin="round" stroke-linecap="round">`,
    picture,
    `</g></g><rect ${window} fill="url(#tiles)" stroke="${INK}"/></svg>`,
  );
}
