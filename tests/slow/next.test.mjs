// A Next.js server component, with the manual's line of set-up, and the element in a client component beside it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { visit } from "../examples/page.mjs";
import { createConsumer, root } from "../package/consumer.mjs";
import { follow } from "../server/api.mjs";

const consumer = createConsumer();
consumer.env.NEXT_TELEMETRY_DISABLED = "1";
after(consumer.remove);

const [, config] = /```js\n(\/\/ next.config.mjs\n.*?)```/s.exec(readFileSync(join(root, "docs/embedding.md"), "utf8"));
const FILES = {
  "next.config.mjs": config,
  "app/layout.jsx": `export const metadata = { icons: "data:," };
    export default function Layout({ children }) { return <html lang="en"><body>{children}</body></html>; }`,
  "app/page.jsx": `import { evaluate, formatTaint } from "kubetaint";
    import { View } from "./view";
    export const dynamic = "force-dynamic";
    const input = "conditions: [{type: Ready, status: Unknown}]";
    export default function Page() {
      return <main><p>{evaluate(input).targets[0].taints.map(formatTaint)}</p><View input={input} /></main>;
    }`,
  "app/view.jsx": `"use client";
    import "kubetaint/element/react";
    import { useEffect, useRef } from "react";
    export function View({ input }) {
      const view = useRef(null);
      useEffect(() => { view.current.input = input; }, [input]);
      return <kubetaint-view ref={view} suppressHydrationWarning />;
    }`,
};

test("a server component evaluates, and a client component shows the element", async (t) => {
  consumer.install("next@16.5.3", "react@19", "react-dom@19");
  for (const [name, text] of Object.entries(FILES)) consumer.write(name, text);
  consumer.run("npx", "--no", "next", "build");
  const args = ["node_modules/next/dist/bin/next", "start", "--hostname", "127.0.0.1", "--port", "0"];
  const server = spawn(process.execPath, args, { cwd: consumer.folder, env: { ...consumer.env, NO_COLOR: "1" } });
  t.after(() => server.kill("SIGKILL"));
  const [, url] = await follow(server.stdout).until(/(http:\/\/127.0.0.1:\d+)[\s\S]*Ready/);
  assert.match(await (await fetch(url)).text(), /<p>cluster.karmada.io\/unreachable:NoSchedule<\/p>/);
  const { shows, row, assertClean } = await visit(t, url);
  await shows(row("cluster.karmada.io/unreachable"));
  assertClean();
});
