import type { Api } from "../../core/domain/config.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { parametersFromChat } from "../../core/wire/responses/from-chat.ts";
import { type Conversation, type ConversationOptions, startConversation } from "./conversation.ts";
import { RequestRejected } from "./errors.ts";
import type { Upstreams } from "./upstreams.ts";

/**
 * The API on which the built-in loop talks to its model. Azure and many proxies serve both models that have only Chat
 * Completions and models that take tools only on Responses, so the address cannot decide. Where the config names no API,
 * the loop moves to Responses when the endpoint asks for that.
 */
export class ApiChoice {
  readonly #upstreams: Upstreams;
  readonly #first: ConversationOptions;
  readonly #mayMove: boolean;
  #options: ConversationOptions;

  constructor(upstreams: Upstreams, options: ConversationOptions, named: Api | undefined) {
    this.#upstreams = upstreams;
    this.#first = this.#options = options;
    // Azure's older addresses, which name a deployment, have no Responses under them.
    this.#mayMove =
      !named && options.format === FORMATS.chat && !options.endpoint.url.includes("/deployments/");
  }

  get api(): string {
    return this.#options.format.api;
  }

  startConversation(): Conversation {
    let conversation = startConversation(this.#upstreams, this.#options);
    // What the user has said, for as long as the conversation can still start again on the other API.
    let opening: string[] | undefined = this.#mayMove && this.#options === this.#first ? [] : undefined;
    return {
      addUser(text) {
        opening?.push(text);
        conversation.addUser(text);
      },
      addResult: (result) => conversation.addResult(result),
      ask: async (question) => {
        const said = opening;
        opening = undefined;
        try {
          return await conversation.ask(question);
        } catch (error) {
          if (!said || !(error instanceof RequestRejected && error.needs === "responses")) throw error;
          const parameters = parametersFromChat(this.#first.parameters);
          this.#options = { ...this.#first, format: FORMATS.responses, parameters };
          conversation = startConversation(this.#upstreams, this.#options);
          for (const text of said) conversation.addUser(text);
          return conversation.ask(question);
        }
      },
    };
  }
}
