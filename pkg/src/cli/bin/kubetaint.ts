import { PLAIN } from "../program.js";
import { start } from "../run.js";

start(PLAIN);
