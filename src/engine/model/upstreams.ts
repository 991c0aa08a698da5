import type { Endpoint } from "./endpoint.ts";
import { Upstream, type UpstreamOptions } from "./upstream.ts";

/** A run's clients, one for each endpoint and key, shared by the sides, the judge and the gateway. */
export class Upstreams {
  readonly #options: UpstreamOptions;
  readonly #clients = new Map<string, Upstream>();
  readonly #close = () => this.close();

  constructor(options: UpstreamOptions) {
    this.#options = options;
    options.signal.addEventListener("abort", this.#close);
  }

  at(endpoint: Endpoint): Upstream {
    const id = `${endpoint.url} ${endpoint.key}`;
    const client = this.#clients.get(id) ?? new Upstream(endpoint, this.#options);
    this.#clients.set(id, client);
    return client;
  }

  close(): void {
    this.#options.signal.removeEventListener("abort", this.#close);
    for (const client of this.#clients.values()) client.close();
  }
}
