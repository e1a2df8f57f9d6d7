/** An answer other than success, with a code for programs and a message for people. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string;
  readonly headers: Record<string, string>;

  constructor(status: number, code: string, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }
}

export const unauthenticated = (message: string): Refusal =>
  new Refusal(401, 'UNAUTHENTICATED', message, { 'www-authenticate': 'Bearer' });

export const expiredToken = (): Refusal => unauthenticated('The token has expired.');

export const forbidden = (message: string): Refusal => new Refusal(403, 'FORBIDDEN', message);

export const unavailable = (cause: string): Refusal =>
  new Refusal(503, 'UNAVAILABLE', `${cause} Send the request again.`, { 'retry-after': '1' });

export const databaseAway = (): Refusal => unavailable('The database is away or too busy.');

export const internalError = (requestId: string): Refusal =>
  new Refusal(500, 'INTERNAL_SERVER_ERROR', `Unexpected error. The server's log has it under request id ${requestId}.`);
