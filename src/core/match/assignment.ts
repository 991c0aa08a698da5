/**
 * A largest one-to-one assignment of items to slots, grown an item at a time (Kuhn's augmenting paths).
 * An item that has a slot keeps one, and a filled slot stays filled, so earlier items are preferred.
 */
export class Assignment<Item, Slot> {
  readonly holders = new Map<Slot, Item>();
  readonly #fits = new Map<Item, readonly Slot[]>();

  /** Gives the item one of these slots, moving others where that makes room. False when nothing does. */
  add(item: Item, slots: readonly Slot[]): boolean {
    this.#fits.set(item, slots);
    return this.#place(item, new Set());
  }

  /** Lets an item that has a slot be moved to any of these. */
  widen(item: Item, slots: readonly Slot[]): void {
    this.#fits.set(item, slots);
  }

  #place(item: Item, tried: Set<Slot>): boolean {
    const slots = this.#fits.get(item) ?? [];
    const free = slots.find((slot) => !this.holders.has(slot));
    const slot = free ?? slots.find((taken) => this.#vacate(taken, tried));
    if (slot !== undefined) this.holders.set(slot, item);
    return slot !== undefined;
  }

  #vacate(slot: Slot, tried: Set<Slot>): boolean {
    if (tried.has(slot)) return false;
    tried.add(slot);
    const holder = this.holders.get(slot);
    return holder !== undefined && this.#place(holder, tried);
  }
}

/** Whether every item can have a slot of its own. */
export function eachHasItsOwn<Item, Slot>(
  items: readonly Item[],
  slots: readonly Slot[],
  fits: (item: Item, slot: Slot) => boolean,
): boolean {
  if (items.length > slots.length) return false;
  const assignment = new Assignment<number, number>();
  return items.every((item, index) =>
    assignment.add(
      index,
      slots.flatMap((slot, place) => (fits(item, slot) ? [place] : [])),
    ),
  );
}
