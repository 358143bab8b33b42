import { setImmediate } from "node:timers/promises";

/**
 * Simulated time. One thing happens at a time, and the next only when all that it woke is waiting again, so the order
 * of calls owes nothing to the speed of the machine.
 */
export class Scheduler {
  /** Milliseconds since the start. Unlike the clock, it never jumps. */
  elapsed = 0;
  /** How many events there have been. */
  turn = 0;
  /** The next event is the last. */
  #queue = [];
  #holds = 0;
  #released;
  #origin;

  constructor(start) {
    this.#origin = start;
  }

  now() {
    return this.#origin + this.elapsed;
  }

  jump(ms) {
    this.#origin += ms;
  }

  /** Nothing else happens until `action` has finished. */
  after(ms, action) {
    const at = this.elapsed + Math.ceil(ms);
    this.#queue.splice(this.#queue.findLastIndex((event) => event.at > at) + 1, 0, { at, action });
  }

  sleep(ms) {
    return new Promise((wake) => this.after(ms, wake));
  }

  /** Stops time while a handler waits for something real, such as WebCrypto, a file or an import. */
  hold() {
    this.#holds++;
  }

  release() {
    if (--this.#holds === 0) this.#released?.();
  }

  async #quiet() {
    await setImmediate();
    while (this.#holds > 0) {
      await new Promise((released) => {
        this.#released = released;
      });
      await setImmediate();
    }
  }

  /** Runs events until `story` has ended, or until `givenUp()`. */
  async run(story, givenUp) {
    let ended = false;
    const told = story().finally(() => {
      ended = true;
    });
    told.catch(() => {});
    for (await this.#quiet(); !ended; await this.#quiet()) {
      if (givenUp()) return undefined;
      const event = this.#queue.pop();
      if (!event) throw new Error("Everyone is waiting, and nothing is going to happen");
      this.elapsed = event.at;
      this.turn++;
      await event.action();
    }
    return told;
  }
}
