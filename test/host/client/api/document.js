import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { mayWrite, ownershipLevel } from "../../common/rights.js";
import { embeddedIn, TYPES, withDefaults } from "../../common/schema.js";
import { updateSource } from "../../common/store.js";
import { deepClone, expandObject, getProperty, viaJSON } from "../../common/utils.js";
import { Collection } from "./collection.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./database.js";
import { ForcedDeletion } from "./operators.js";
import { state } from "./state.js";

// Stored as ids, read as documents.
const REFERENCES = { author: "users", folder: "folders", character: "actors", scene: "scenes" };

const located = (document) =>
  document && { type: document.documentName, source: document._source, parent: located(document.parent) };

function checkScope(scope) {
  if (["core", "world", state.world.system, state.manifest.id].includes(scope)) return;
  throw new Error(`Flag scope "${scope}" is not valid or not active.`);
}

/** Subclasses declare no instance fields: those would be set after `prepareData` has run. */
export class Document {
  constructor(source, { parent = null, pack = null } = {}) {
    Object.defineProperties(this, {
      _source: { writable: true },
      parent: { value: parent },
      pack: { value: pack },
    });
    this._load(source);
  }

  /** Rebuilds the live fields from a source. Whatever a caller wrote on them is lost. */
  _load(source) {
    this._source = source;
    const embedded = embeddedIn(this.documentName);
    for (const [key, value] of Object.entries(source)) {
      if (key in REFERENCES) {
        const get = () => state.collections[REFERENCES[key]].get(this._source[key]) ?? null;
        Object.defineProperty(this, key, { get, configurable: true });
      } else if (!embedded.some(([, field]) => field === key)) this[key] = deepClone(value);
    }
    for (const [type, field] of embedded) {
      const before = new Map((this[field] ??= new Collection()).entries());
      this[field].clear();
      for (const entry of source[field]) {
        before.get(entry._id)?._load(entry);
        this[field].set(entry._id, before.get(entry._id) ?? new state.classes[type](entry, { parent: this }));
      }
    }
    this.prepareData();
  }

  prepareData() {}

  /** Adds the defaults that depend on who creates the document, and when. */
  static _complete(data) {
    return data;
  }

  static get implementation() {
    return this;
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  static createDocuments(data = [], options = {}) {
    return createDocuments(this.documentName, data, { ...options });
  }

  static updateDocuments(updates = [], options = {}) {
    return updateDocuments(this.documentName, updates, { ...options });
  }

  static deleteDocuments(ids = [], options = {}) {
    return deleteDocuments(this.documentName, ids, { ...options });
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    const prefix = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [prefix, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isOwner() {
    return this.testUserPermission(state.user, "OWNER");
  }

  get visible() {
    return this.testUserPermission(state.user, "LIMITED");
  }

  get hasPlayerOwner() {
    return state.collections.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = LEVELS[permission] ?? permission;
    const level = this.pack
      ? state.collections.packs.get(this.pack).getUserLevel(user)
      : ownershipLevel(state.world, user._source, located(this));
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user, action, changes) {
    return mayWrite(state.world, user._source, action, located(this), changes);
  }

  toObject() {
    return deepClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  /** Changes this page's copy only: for preCreate hooks. */
  updateSource(changes) {
    this._load(updateSource(this.documentName, this._source, expandObject(viaJSON(changes))));
  }

  #writable(options) {
    if (this.pack) throw new Error(`The compendium ${this.pack} is locked.`);
    return { ...options, parent: this.parent };
  }

  async update(changes = {}, options = {}) {
    return (await this.constructor.updateDocuments([{ ...changes, _id: this.id }], this.#writable(options)))[0];
  }

  /** The sidebar's Duplicate is `clone({name}, {save: true, addSource: true})`. Embedded documents keep their ids. */
  clone(changes = {}, { save = false, keepId = false, addSource = false } = {}) {
    const source = updateSource(this.documentName, this.toObject(), expandObject(viaJSON(changes)));
    if (!keepId) source._id = null;
    if (addSource) source._stats = { duplicateSource: this.uuid };
    const context = { parent: this.parent };
    return save ? this.constructor.create(source, { ...context, keepId }) : new this.constructor(source, context);
  }

  /** Import Data: the file replaces every field but those that the typings say are preserved, and no hook can step in. */
  async importFromJSON(json) {
    const data = withDefaults(this.documentName, this.constructor._complete(JSON.parse(json)));
    for (const field of ["_id", "sort", "ownership", "folder", "_stats"]) delete data[field];
    await this.update(data, { diff: false, recursive: false, noHook: true });
    return this;
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], this.#writable(options)))[0];
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    if (state.generation >= 14) return this.update({ [`flags.${scope}.${key}`]: new ForcedDeletion() });
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  getEmbeddedCollection(type) {
    return this[TYPES[this.documentName].embedded?.[type]];
  }

  #embedded(type) {
    if (!this.getEmbeddedCollection(type)) throw new Error(`The stand-in has no ${type} in a ${this.documentName}.`);
    return state.classes[type];
  }

  async createEmbeddedDocuments(type, data, options) {
    return this.#embedded(type).createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(type, updates, options) {
    return this.#embedded(type).updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids, options) {
    return this.#embedded(type).deleteDocuments(ids, { ...options, parent: this });
  }
}
