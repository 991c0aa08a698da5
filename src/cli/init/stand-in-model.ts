// A model on loopback to which `init` starts an agent, to see the tools that its requests offer.
import { Explorer } from "../../core/audit/explorer.ts";
import { inRequestedForm } from "../../core/audit/structured-reply.ts";
import { PROVIDERS } from "../../engine/model/providers.ts";
import { StandInServer } from "../../engine/model/stand-in-server.ts";
import type { Environment } from "../../engine/process/children.ts";

export class StandInModel {
  readonly #explorer = new Explorer();
  readonly #server = new StandInServer(({ request, tools }) => ({
    text: inRequestedForm(request, "Hello."),
    call: this.#explorer.next(tools),
  }));

  get hasMoreHandOffs(): boolean {
    return this.#explorer.hasMoreHandOffs;
  }

  /** Returns the variables that make it every provider, in place of the user's own addresses and keys. */
  async listen(): Promise<Environment> {
    await this.#server.listen();
    const variables = Object.values(PROVIDERS).flatMap(({ urlEnv, keyEnvs }) => [
      [urlEnv, this.#server.url],
      ...keyEnvs.map((name) => [name, "no-key-for-the-stand-in"]),
    ]);
    return Object.fromEntries(variables);
  }

  close(): void {
    this.#server.close();
  }
}
