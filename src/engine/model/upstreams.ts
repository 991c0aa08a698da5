import type { Endpoint } from "./endpoint.ts";
import type { EarlierTrial } from "./rejections.ts";
import { Upstream, type UpstreamOptions } from "./upstream.ts";

/** A run's clients, one for each endpoint and key, shared by the sides, the judge and the gateway. */
export class Upstreams {
  readonly #options: UpstreamOptions;
  readonly #clients = new Map<string, Upstream>();
  readonly #earlier: EarlierTrial[] = [];
  readonly #close = () => this.close();

  constructor(options: UpstreamOptions) {
    this.#options = options;
    options.signal.addEventListener("abort", this.#close);
  }

  at(asked: Endpoint): Upstream {
    const { standIn } = this.#options;
    const endpoint = standIn ? { url: standIn.url, key: "", keyEnv: asked.keyEnv } : asked;
    const id = `${endpoint.url} ${endpoint.key}`;
    const client = this.#clients.get(id) ?? new Upstream(endpoint, this.#options, this.#earlier);
    this.#clients.set(id, client);
    return client;
  }

  /** Takes note of the trials that the run starts from, which show what the endpoints used to answer. */
  resumeFrom(trials: readonly EarlierTrial[]): void {
    for (const trial of trials) this.#earlier.push(trial);
  }

  close(): void {
    this.#options.signal.removeEventListener("abort", this.#close);
    for (const client of this.#clients.values()) client.close();
  }
}
