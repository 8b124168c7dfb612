// Sums of dice and numbers, with kh and kl. Any other formula throws.
import { getProperty } from "../../common/utils.js";
import { state } from "./state.js";

export const Dice = { randomUniform: () => Math.random() };

class Die {
  constructor({ number = 1, faces, modifiers = [], results = [] }) {
    Object.assign(this, { number, faces, modifiers, results });
  }

  get total() {
    return this.results.reduce((total, { result, active }) => total + (active ? result : 0), 0);
  }

  evaluate() {
    if (this.number > 999) throw new Error("A term may not have more than 999 dice.");
    const roll = () => ({ result: Math.ceil((1 - Dice.randomUniform()) * this.faces), active: true });
    this.results = Array.from({ length: this.number }, roll);
    for (const modifier of this.modifiers) {
      const order = modifier.startsWith("kh") ? -1 : 1;
      const ranked = [...this.results].sort((a, b) => order * (a.result - b.result));
      for (const die of ranked.slice(Number(modifier.slice(2) || 1))) {
        Object.assign(die, { active: false, discarded: true });
      }
    }
  }

  toJSON() {
    return { class: "Die", ...this, evaluated: this.results.length > 0 };
  }
}

function parseTerm(text, formula) {
  if (text === "+" || text === "-") return { class: "OperatorTerm", operator: text };
  if (/^\d+$/.test(text)) return { class: "NumericTerm", number: Number(text) };
  const [, number, faces, keep] = /^(\d*)d(\d+)(k[hl]\d*)?$/i.exec(text) ?? [];
  if (!faces) throw new Error(`The stand-in cannot roll "${formula}".`);
  return new Die({ number: Number(number || 1), faces: Number(faces), modifiers: keep ? [keep] : [] });
}

export class Roll {
  _evaluated = false;
  _total;

  constructor(formula, data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A formula must be a string.");
    const filled = formula.replace(/@([\w.]+)/g, (_, path) => getProperty(data, path) ?? 0);
    const parts = filled.split(/([+-])/).flatMap((part) => part.trim() || []);
    Object.assign(this, { data, options, formula: parts.join(" ") });
    this.terms = parts.map((part) => parseTerm(part, formula));
  }

  static fromData({ formula, options, terms, total, evaluated }) {
    const roll = new this(formula, {}, options);
    roll.terms = terms.map((term) => (term.class === "Die" ? new Die(term) : term));
    return Object.assign(roll, { _total: total, _evaluated: evaluated });
  }

  static validate(formula) {
    try {
      return new this(formula).terms.length > 0;
    } catch {
      return false;
    }
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total() {
    return this._total;
  }

  async evaluate() {
    if (this._evaluated) throw new Error("This Roll has already been evaluated.");
    this._evaluated = true;
    for (const die of this.dice) die.evaluate();
    let [total, sign] = [0, 1];
    for (const term of this.terms) {
      if (term.operator) sign *= term.operator === "-" ? -1 : 1;
      else [total, sign] = [total + sign * (term.total ?? term.number), 1];
    }
    this._total = total;
    return this;
  }

  async toMessage(data = {}) {
    if (!this._evaluated) await this.evaluate();
    return state.classes.ChatMessage.create({ content: String(this.total), ...data, rolls: [this] });
  }

  toJSON() {
    const { options, formula, terms, total } = this;
    return { class: "Roll", options, dice: [], formula, terms, total, evaluated: this._evaluated };
  }
}
