import { TrialFailed } from "../../core/domain/errors.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";
import type { HttpResponse } from "./attempt.ts";

/** An error response that fails the trial, unless a user's own agent receives it and recovers. */
export class ErrorResponse extends TrialFailed {
  response: HttpResponse | undefined;
}

/** The API rejects the request in its current form. */
export class RequestRejected extends ErrorResponse {
  /** The model or the route that the request names is not there. */
  readonly notFound: boolean;
  readonly needs: RequestFailure["needs"];

  constructor({ detail, notFound = false, needs }: RequestFailure, response?: HttpResponse) {
    super("harness", "rejected-request", `The model's API rejected a request. ${detail}`);
    this.notFound = notFound;
    this.needs = needs;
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
