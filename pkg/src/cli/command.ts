import type { Arguments } from "./arguments.js";

export const Status = {
  fine: 0,
  /** The input has errors, or the command found what it looks for. */
  found: 1,
  /** Also an unreadable file. */
  wrongCall: 2,
} as const;
export type Status = (typeof Status)[keyof typeof Status];

export interface Flag {
  name: string;
  short?: string;
  /** What help calls the value. A flag without one is a switch: `--x`, `--no-x`, `--x=false`. */
  value?: string;
  /** Help shows such a switch as `--no-x`. The default itself is the library's. */
  onByDefault?: boolean;
  help: string;
}

export interface Command {
  name: string;
  /** What follows the name in the usage line. */
  operands: string;
  summary: string;
  description: string;
  /** What no PATH means, if not standard input. */
  input?: string;
  /** What exit status 1 means, if more than errors in the input. */
  finds?: string;
  flags: Flag[];
  examples: { purpose: string; line: string }[];
  run(args: Arguments): Promise<Status>;
}

export const HELP: Flag = { name: "help", short: "h", help: "Show this help" };
export const VERSION: Flag = { name: "version", short: "v", help: "Show the version" };

/** A wrong call. */
export class UsageError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}
