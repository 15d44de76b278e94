import { Arguments } from "./arguments.js";
import type { Command } from "./command.js";
import { HELP, VERSION } from "./flag.js";
import { LIVE } from "./live/access.js";

/** One way of calling the commands. */
export interface Program {
  name: string;
  /** Whether --live is on unless it is turned off. */
  isLive: boolean;
}

export const PLAIN: Program = { name: "kubetaint", isLive: false };
export const PLUGIN: Program = { name: "kubectl kubetaint", isLive: true };

export const isLiveIn = (command: Command, { isLive }: Program): boolean => isLive && command.flags.includes(LIVE);

export function argumentsOf(command: Command, argv: string[], program: Program): Arguments {
  const implied = isLiveIn(command, program) ? [`--${LIVE.name}=true`] : [];
  return new Arguments([...implied, ...argv], [...command.flags, HELP, VERSION]);
}
