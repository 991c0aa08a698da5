import { TrialFailed } from "../../core/domain/errors.ts";
import type { HttpResponse } from "./attempt.ts";

/** An error response that fails the trial, unless a user's own agent receives it and recovers. */
export class ErrorResponse extends TrialFailed {
  response: HttpResponse | undefined;
}

/** The API rejects the request in its current form. */
export class RequestRejected extends ErrorResponse {
  constructor(detail: string, response?: HttpResponse) {
    super("harness", "rejected-request", `The model's API rejected a request. ${detail}`);
    this.response = response;
  }
}

/** The model replied, and the server reported the reply as an error. */
export class BadCall extends ErrorResponse {
  constructor(detail: string, response?: HttpResponse) {
    super("model", "malformed-call", `The server could not use the model's call. ${detail}`);
    this.response = response;
  }
}
