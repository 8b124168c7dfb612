// What tests do to the network, and what they saw on it.
export class Faults {
  lag = 0;
  /** The longest of the random pauses before each message and file. */
  jitter = 0;
  failures = [];
  followUps = [];
  writes = [];
  received = new Map();

  /** Removes and returns the first one-shot rule that matches the write. */
  take(rules, write) {
    const index = rules.findIndex(({ predicate }) => predicate(write));
    return index < 0 ? undefined : rules.splice(index, 1)[0];
  }

  note(user, entry) {
    if (!this.received.has(user)) this.received.set(user, []);
    this.received.get(user).push(entry);
  }

  pause() {
    return Math.random() * this.jitter;
  }

  /** One direction of one connection: delays by half the round trip, and keeps order when the lag changes. */
  lane() {
    const queue = [];
    const wait = () => setTimeout(next, Math.max(0, queue[0].due - Date.now()));
    const next = () => {
      const { deliver } = queue.shift();
      if (queue.length) wait();
      deliver();
    };
    return (deliver) => {
      const delay = this.lag / 2 + this.pause();
      if (!delay && !queue.length) return deliver();
      if (queue.push({ deliver, due: Date.now() + delay }) === 1) wait();
    };
  }
}
