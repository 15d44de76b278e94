// `npm run build`: pkg/dist and www/dist. `--package` leaves out the playground, and KUBETAINT_FAST=1 wasm-opt.

import { parseArgs } from "node:util";
import { main } from "./shell.mjs";
import { build } from "./steps/all.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { package: { type: "boolean" } } });
  await build({ playground: !values.package });
});
