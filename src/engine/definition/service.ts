import type { World } from "../world";

/** One subsystem's way of doing what a service promises. */
export interface Provision {
  id: string;
}

/** Something that one subsystem does within another's move, while neither knows the other. */
export class Service<Provider> {
  readonly #providers = new WeakMap<Provision, Provider>();

  constructor(readonly id: string) {}

  /** For a subsystem's `provides`. */
  by(provider: Provider): Provision {
    const provision = { id: this.id };
    this.#providers.set(provision, provider);
    return provision;
  }

  /** Undefined while no subsystem that is on provides it. */
  in(world: World): Provider | undefined {
    const on = world.catalog.subsystems.filter(({ id, provides }) => provides && world.isOn(id));
    return on.flatMap(({ provides = [] }) => provides.flatMap((each) => this.#providers.get(each) ?? []))[0];
  }
}
