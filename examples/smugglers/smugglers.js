// Smuggler's Run: a subsystem for Tesserae, brought by another module. The rules are in en.json, under "help".

const MODULE = "smugglers";
// Every id, and every flag of a record, begins with the module's id and an underscore.
const ID = "smugglers_run";
/** The noise that the watchman always sleeps through. His 2d6 come on top. */
const DOZE = 10;

const TEMPLATES = {
  window: `
    {{#if setup}}{{> button setup.begin look="primary" icon="box" text=(t "${ID}.begin" names=setup.names)}}
    {{else}}{{#each plays}}{{> panel headed=true}}{{else}}{{> empty icon="box" text=(t "${ID}.none")}}{{/each}}{{/if}}`,
  [ID]: `
    <p class="tes-row tes-wrap">
      <b class="tes-grow">{{t "${ID}.noise" noise=noise}}</b>
      {{#if patience}}<span class="tes-badge">{{> icon "eye-slash"}} {{t "${ID}.patience" patience=patience}}</span>{{/if}}
    </p>
    {{#each runners}}
      <div class="tes-row">
        {{> face person}}<span class="tes-grow">{{> name person}}</span>
        <small>{{t "${ID}.crates" count=crates}}, {{t (keyOf "${ID}.status" status)}}</small>
      </div>
    {{/each}}
    {{#if odds}}{{> odds odds}}{{/if}}
    <div class="tes-row tes-wrap" data-tes-call>
      {{> button carry look="primary" icon="box" text=(t "${ID}.carry")}}
      {{> button slip icon="person-running" text=(t "${ID}.slip")}}
    </div>`,
  smugglers_stash: `<p>{{t "${ID}.crates" count=crates}}</p>`,
};

/** @param {import("tesserae/dist/types/sdk").Sdk} sdk */
function register(sdk) {
  const { v, phrase, dice, people, secrets, windows } = sdk;
  const patience = secrets.secretOf(v.number(), 32);

  const stash = sdk.defineRecord({
    id: "smugglers_stash",
    subsystem: ID,
    home: "actor",
    format: 1,
    schema: v.object({ smugglers_crates: v.optional(v.number(), 0) }),
    moves: {},
    title: (scope) => phrase(`${ID}.stash`, { name: people.ownName(scope) }),
    view: ({ state }) => ({ crates: state.smugglers_crates }),
  });

  const runnerSchema = v.object({
    ...people.personSchema.entries,
    crates: v.number(),
    status: v.picklist(["in", "away", "caught", "fled"]),
  });

  /** Passes the turn on, or ends the run when nobody is left at work. */
  function goOn({ state, nextStep, end }) {
    const order = state.runners.map((_, step) => (state.turn + 1 + step) % state.runners.length);
    const next = order.find((index) => state.runners[index].status === "in");
    if (next === undefined) return end();
    state.turn = next;
    nextStep();
  }

  const move = sdk.movesOf();
  const mayRun = ({ world, user, state }) => sdk.actsFor(world, user, state.runners[state.turn].uuid);

  const moves = {
    carry: move({
      payload: sdk.NO_PAYLOAD,
      may: mayRun,
      async make(turn) {
        const { state, log } = turn;
        const [runner, [noise]] = [state.runners[state.turn], await turn.dice.rollOpenly(1, 6)];
        state.noise += noise;
        runner.crates += 1;
        log(`${ID}.log.carried`, { name: runner.name, noise });
        if (state.noise > patience.read(turn, state.patience)) {
          for (const each of state.runners.filter(({ status }) => status === "in"))
            Object.assign(each, { crates: 0, status: each === runner ? "caught" : "fled" });
          log(`${ID}.log.caught`, { name: runner.name });
        }
        goOn(turn);
      },
    }),
    slip: move({
      payload: sdk.NO_PAYLOAD,
      may: mayRun,
      make(turn) {
        const runner = turn.state.runners[turn.state.turn];
        runner.status = "away";
        // A change to another record is part of this move, and an undo takes it back.
        const own = runner.uuid && turn.edit(stash, runner.uuid);
        if (own) own.smugglers_crates += runner.crates;
        turn.log(`${ID}.log.slipped`, { name: runner.name });
        goOn(turn);
      },
    }),
  };

  /** As the players can reckon it: over each patience that he may still have, and each face of the die. */
  function oddsAt(noise) {
    const cases = [...dice.diceSum(2, 6)].filter(([roll]) => DOZE + roll >= noise);
    const margins = cases.flatMap(([roll, ways]) =>
      [1, 2, 3, 4, 5, 6].flatMap((face) => Array(ways).fill(face - roll)),
    );
    const wakes = dice.chance(dice.evenly(margins), (margin) => noise + margin > DOZE);
    return dice.oddsView(phrase(`${ID}.wakes`), wakes, "bad", "bell");
  }

  const lineOf = ({ name, crates, status }) =>
    phrase(`${ID}.line`, {
      name,
      crates: phrase(`${ID}.crates`, { count: crates }),
      status: phrase(`${ID}.status.${status}`),
    });

  const run = sdk.definePlay({
    id: ID,
    subsystem: ID,
    format: 1,
    schema: v.object({
      runners: v.array(runnerSchema),
      turn: v.number(),
      noise: v.number(),
      patience: secrets.boxSchema,
    }),
    start: sdk.defineStart({
      options: v.object({ runners: v.array(people.orUuid(v.object(people.whoEntries))) }),
      may: (user) => user.isGM,
      async make(tools, given) {
        const runners = people.spread(tools.world, given.runners).map((who) => people.personFrom(tools.world, who));
        if (runners.length === 0) sdk.refuse(`${ID}.nobody`);
        const [first, second] = await tools.dice.roll(2, 6);
        tools.log(`${ID}.log.began`);
        return {
          runners: runners.map((who) => ({ ...who, crates: 0, status: "in" })),
          turn: 0,
          noise: 0,
          patience: patience.hide(tools, DOZE + first + second),
        };
      },
    }),
    moves,
    title: () => phrase(`${ID}.title`),
    participants: ({ runners }) => runners,
    awaited: ({ state }) => [state.runners[state.turn]],
    // Advancement offers a mark for a failure, whoever reports it.
    outcomes: ({ world, state }) =>
      state.runners.flatMap(({ name, uuid, status }) =>
        status === "caught" ? { kind: "failed", who: { name, uuid }, deed: world.say(phrase(`${ID}.title`)) } : [],
      ),
    view: (scope) => ({
      noise: scope.state.noise,
      patience: patience.peek(scope, scope.state.patience),
      runners: scope.state.runners.map((each) => ({ ...each, person: people.personView(scope.world, each) })),
      odds: !scope.ended && oddsAt(scope.state.noise),
      carry: scope.offer("carry"),
      slip: scope.offer("slip"),
    }),
    chronicle: ({ state }) => ({ sections: [{ heading: phrase(`${ID}.title`), lines: state.runners.map(lineOf) }] }),
  });

  const crewOf = (client) =>
    windows.choose(client, ["selected", "party"]).picks.map(({ name, uuid }) => ({ name, uuid }));

  const subsystem = sdk.defineSubsystem({
    id: ID,
    order: 1000,
    icon: "box",
    procedures: [run, stash],
    defaults: (client) => ({ runners: crewOf(client) }),
    screen: windows.screen({
      size: { width: 420, height: 520 },
      options: v.object({}),
      open: () => ({ isAnother: false }),
      acts: {},
      view: (client, draft) =>
        windows.setupOrPlays(client, draft, run, () => ({
          names: crewOf(client).map(({ name }) => name),
          begin: sdk.offerToStart(client, run, { runners: crewOf(client) }),
        })),
    }),
  });

  sdk.register(MODULE, subsystem, { templates: TEMPLATES, picture: `modules/${MODULE}/icon.svg` });
}

Hooks.on("tesserae.register", register);
