import { PLUGIN } from "../program.js";
import { start } from "../run.js";

start(PLUGIN);
