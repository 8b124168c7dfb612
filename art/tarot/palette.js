// One small palette, as a mosaicist has only so many colours of glass.
export const CREAM = "#f6efdd";
export const INK = "#241f33";
export const GOLD = "#d9a441";
export const LIGHT = "#f3d488";
export const BRONZE = "#a06a2c";
export const RED = "#c4453c";
export const BLUE = "#3f78bd";
export const SKY = "#9fd0e0";
export const TEAL = "#2f9490";
export const GREEN = "#5a9c5c";
export const LEAF = "#a9d47e";
export const PINE = "#2b6350";
export const STEEL = "#bcc5d4";
export const STONE = "#858aa6";
export const VIOLET = "#7f5bb0";
export const INDIGO = "#2c2a66";
export const PLUM = "#4f2a63";

export const FAIR = "#f0c9a0";
export const OLIVE = "#d49d6a";
export const BROWN = "#a56c47";

/** `field` fills the picture and `glow` the ornament behind it; the rest dress the suit's court. */
export const SUITS = {
  cups: { field: "#1b3f7d", glow: "#2c5aa3", robe: CREAM, cloak: TEAL, skin: FAIR, hair: BRONZE },
  pentacles: { field: "#1d563f", glow: "#2f7554", robe: CREAM, cloak: RED, skin: BROWN, hair: INK },
  swords: { field: "#3b4659", glow: "#55647c", robe: SKY, cloak: VIOLET, skin: FAIR, hair: INK },
  wands: { field: "#8c2f22", glow: "#ad4a2c", robe: LIGHT, cloak: PINE, skin: OLIVE, hair: "#4d2a22" },
};
