/** A pool of long-running resources, such as workers and servers, that each serve one trial at a time. */
export class Pool<T extends { readonly alive: boolean; close(): unknown }> {
  readonly #idle: T[] = [];

  /** An idle one that is still alive, or else a new one. */
  async take(start: () => T | Promise<T>): Promise<T> {
    for (let item = this.#idle.pop(); item; item = this.#idle.pop()) {
      if (item.alive) return item;
      await item.close();
    }
    return start();
  }

  giveBack(item: T): void {
    this.#idle.push(item);
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((item) => item.close()));
  }
}
