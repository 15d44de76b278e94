// What kubectl runs to complete the words after `kubectl kubetaint`.

import { COMPLETE } from "../completion/scripts.js";
import { PLUGIN } from "../program.js";
import { start } from "../run.js";

start(PLUGIN, [COMPLETE, ...process.argv.slice(2)]);
