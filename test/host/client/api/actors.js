// Actors, and the documents that put them on a scene and into combat.
import { blankSystem } from "../../common/dnd5e-blank.js";
import { syntheticSource } from "../../common/store.js";
import { mergeObject } from "../../common/utils.js";
import { actorSheetOf } from "./actor-sheets.js";
import { canvas, placeableOf } from "./canvas.js";
import * as dnd5e from "./dnd5e.js";
import { Document } from "./document.js";
import * as pf2e from "./pf2e.js";
import * as shadowdark from "./shadowdark.js";
import { state } from "./state.js";

/** What the stand-in knows of this world's game system. */
const rules = () => ({ dnd5e, pf2e, shadowdark })[state.world.system] ?? {};
const isDnd5e = () => state.world.system === "dnd5e";

export class Actor extends Document {
  static documentName = "Actor";

  get statuses() {
    return new Set(this.effects.flatMap(({ statuses = [], disabled }) => (disabled ? [] : statuses)));
  }

  /** Active effects are not modelled as documents, so this is an update of the actor. */
  async toggleStatusEffect(id, { active = !this.statuses.has(id) } = {}) {
    if (active === this.statuses.has(id)) return active || undefined;
    const others = this.effects.filter(({ statuses = [] }) => !statuses.includes(id));
    await this.update({ effects: active ? [...others, { name: id, statuses: [id] }] : others });
    return active && this.effects.at(-1);
  }

  get applyDamage() {
    return rules().damage?.bind(null, this);
  }

  _preUpdate(changes, options) {
    rules().preUpdate?.(this, changes, options);
  }

  static _complete(data) {
    const prototypeToken = { name: data.name, texture: { src: data.img } };
    if (!data.img) delete prototypeToken.texture;
    if (isDnd5e() && data.type === "character") Object.assign(prototypeToken, { actorLink: true, disposition: 1 });
    return mergeObject({ prototypeToken, system: isDnd5e() ? blankSystem(data.type) : {} }, data);
  }

  prepareData() {
    rules().prepareActor?.(this);
  }

  get longRest() {
    return rules().rest?.bind(null, this, "long");
  }

  get shortRest() {
    return rules().rest?.bind(null, this, "short");
  }

  get isToken() {
    return Boolean(this.parent);
  }

  get token() {
    return this.parent;
  }

  get sheet() {
    return actorSheetOf(this);
  }
}

export class Item extends Document {
  static documentName = "Item";

  prepareData() {
    rules().prepareItem?.(this);
  }

  get actor() {
    return this.parent;
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }
}

const syntheticActors = new WeakMap();

export class TokenDocument extends Document {
  static documentName = "Token";

  prepareData() {
    const source = syntheticActors.has(this) && syntheticSource(state.world, this._source);
    if (source) syntheticActors.get(this)._load(source);
  }

  get baseActor() {
    return state.collections.actors.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    if (!syntheticActors.has(this)) {
      syntheticActors.set(this, new Actor(syntheticSource(state.world, this._source), { parent: this }));
    }
    return syntheticActors.get(this);
  }

  get object() {
    return placeableOf(this) ?? null;
  }
}

export class Combat extends Document {
  static documentName = "Combat";

  get started() {
    return this.round > 0;
  }

  get turns() {
    return this.combatants.contents.sort((a, b) => (b.initiative ?? -1e9) - (a.initiative ?? -1e9));
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";

  prepareData() {
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown combatant";
    this.img = this.token?.texture.src ?? this.actor?.img;
  }

  get token() {
    return state.collections.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token ? this.token.actor : (state.collections.actors.get(this.actorId) ?? null);
  }

  get isDefeated() {
    return this.defeated;
  }
}
