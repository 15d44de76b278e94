import type { Arguments } from "./arguments.js";
import type { Flag } from "./flag.js";

export const Status = {
  fine: 0,
  /** The input has errors, or the command found what it looks for. */
  found: 1,
  /** Also an unreadable file. */
  wrongCall: 2,
} as const;
export type Status = (typeof Status)[keyof typeof Status];

export interface Command {
  name: string;
  /** What follows the name in the usage line. */
  operands: string;
  /** The operands that completion offers, if they are no paths. */
  choices?: string[];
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
