import { defineCheck, defineStart, movesOf, phrase, refuse, v } from "../../sdk";
import { choice, line, listControl, name, note, toggle, whole } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { characterTables } from "./lists";
import { ID } from "./reaction";

export const recruitForm = v.object({
  name: line(),
  level: whole(1, 20, 1),
  way: choice(["background", "archetypes", "archetype"], "background"),
  rollsAncestry: toggle(true),
  rollsClass: toggle(true),
});

const schema = v.object({
  ...v.pick(recruitForm, ["name", "level", "way"]).entries,
  /** The user who rolled. */
  by: v.string(),
  background: note(),
  ancestry: note(),
  class: note(),
  archetypes: v.array(note()),
});
type Recruit = v.InferOutput<typeof schema>;

/** A character in one click: as an NPC with a background, or from two archetypes, of which one may be chosen. */
export const recruit = defineCheck({
  id: "recruit",
  subsystem: ID,
  format: 1,
  schema,
  start: defineStart({
    options: recruitForm,
    may: () => true,
    async make(tools, { name, level, way, rollsAncestry, rollsClass }): Promise<Recruit> {
      const isNpc = way === "background";
      const draw = async (list: Parameters<typeof characterTables.rows>[1], except = "") =>
        (await characterTables.draw(tools, list, [except])) ?? except;
      const first = await draw(isNpc ? "backgrounds" : "archetypes");
      const archetypes = isNpc ? [] : [first, ...(way === "archetypes" ? [await draw("archetypes", first)] : [])];
      const ancestry = rollsAncestry ? await draw("ancestries") : "";
      const calling = isNpc && rollsClass ? await draw("classes") : "";
      return {
        name,
        level,
        way,
        by: tools.user.id,
        background: isNpc ? first : "",
        ancestry,
        class: calling,
        archetypes,
      };
    },
  }),
  moves: {
    choose: movesOf<Recruit>()({
      payload: v.object({ archetype: name() }),
      may: ({ user, state }) => state.way === "archetype" && (user.isGM || user.id === state.by),
      make({ state, log }, { archetype }) {
        const [first = ""] = state.archetypes;
        state.archetypes = isSameText(first, archetype)
          ? refuse("two-torches.refused.sameArchetype")
          : [first, archetype];
        log("two-torches.log.chose", { archetype });
      },
    }),
  },
  title: ({ state }) => phrase(state.name ? "two-torches.recruitNamed" : "two-torches.recruit", { name: state.name }),
  summary: ({ state }) =>
    phrase("two-torches.recruited", {
      parts: [state.ancestry, state.class, state.background, ...state.archetypes].filter(Boolean),
    }),
  advice: ({ state, offer }) =>
    phrase(offer("choose") && state.archetypes.length < 2 ? "two-torches.advice.choose" : "two-torches.advice.recruit"),
  view({ world, state, offer }) {
    const { way, level, background, archetypes } = state;
    const send = offer("choose");
    const others = characterTables.rows(world, "archetypes").filter((row) => row !== archetypes[0]);
    const choices = [
      { value: "", label: phrase("two-torches.chooseOne") },
      ...others.map((row) => ({ value: row, label: row })),
    ];
    const steps =
      way === "background"
        ? ["numbers", "skills", "heritage", ...(level >= 2 ? ["dedication"] : []), "classFeat"]
        : ["feats", "ancestry", "average"];
    const [calling = "", ...knacks] = background.split(/:\s*/);
    return {
      ...state,
      calling,
      knacks: knacks.join(": "),
      second: send && listControl(ID, "archetype", choices, archetypes[1] ?? "", send),
      steps: steps.map((step) => phrase(`two-torches.step.${step}`, { level })),
    };
  },
});
