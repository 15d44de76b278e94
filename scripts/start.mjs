// `npm start`: builds the playground and serves it on localhost. `--port` or PORT chooses the port.

import { parseArgs } from "node:util";
import { Failure, main } from "./shell.mjs";
import { build } from "./steps/all.mjs";
import { servePlayground } from "./steps/playground.mjs";

await main(async () => {
  const { port } = parseArgs({ options: { port: { type: "string", default: process.env.PORT || "4173" } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Failure(`The port must be from 0 to 65535, not "${port}"`);
  await build({ playground: true });
  console.log(`The playground is at ${await servePlayground(Number(port))}`);
});
