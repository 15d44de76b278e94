import type { Subcommand } from "../subcommand.js";
import { checkCommand } from "./check.js";
import { completionCommand } from "./completion.js";
import { diffCommand } from "./diff.js";
import { evalCommand } from "./eval.js";
import { explainCommand } from "./explain.js";
import { placeCommand } from "./place.js";
import { serveCommand } from "./serve.js";
import { snapshotCommand } from "./snapshot.js";
import { testCommand } from "./test.js";
import { whatIfCommand } from "./what-if.js";

/** In the order that help lists them. */
export const COMMANDS: Subcommand[] = [
  whatIfCommand,
  evalCommand,
  explainCommand,
  placeCommand,
  checkCommand,
  diffCommand,
  snapshotCommand,
  testCommand,
  serveCommand,
  completionCommand,
];
