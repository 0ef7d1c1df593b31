import { t } from "../strings";
import type { ErrorCode } from "./generated";

export class ClientError extends Error {
  readonly code: ErrorCode | "unreachable";

  constructor(code: ErrorCode | "unreachable", message: string) {
    super(message);
    this.code = code;
  }
}

/** A sentence for the player. */
export function describeError(error: unknown): string {
  return error instanceof ClientError ? error.message : t.errors.unexpected(String(error));
}
