const LONGEST = 64;
const VALID = /^[\w-]{1,64}$/;

/** Gives tools names that the APIs accept, each its own, for the length of one conversation. */
export class ToolNames {
  readonly #sent = new Map<string, string>();
  readonly #real = new Map<string, string>();

  /** Names that are already valid are registered first, so that no rewritten name can take them. */
  add(names: readonly string[]): void {
    const fresh = names.filter((name) => !this.#sent.has(name));
    for (const name of fresh) if (VALID.test(name)) this.#claim(name);
    for (const name of fresh) if (!VALID.test(name)) this.#claim(name);
  }

  sent(real: string): string {
    return this.#sent.get(real) ?? real;
  }

  real(sent: string): string {
    return this.#real.get(sent) ?? sent;
  }

  #claim(real: string): void {
    const stem = real.replace(/[^\w-]/g, "_") || "tool";
    let name = stem.slice(0, LONGEST);
    for (let n = 2; this.#real.has(name); n++) name = `${stem.slice(0, LONGEST - `_${n}`.length)}_${n}`;
    this.#sent.set(real, name);
    this.#real.set(name, real);
  }
}
