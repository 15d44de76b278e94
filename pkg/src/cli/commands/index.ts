import type { Command } from "../command.js";
import { evalCommand } from "./eval.js";
import { explainCommand } from "./explain.js";
import { placeCommand } from "./place.js";
import { serveCommand } from "./serve.js";

/** In the order that help lists them. */
export const COMMANDS: Command[] = [evalCommand, explainCommand, placeCommand, serveCommand];
