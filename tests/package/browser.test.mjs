import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { launch } from "../support/chromium.mjs";
import { createConsumer } from "./consumer.mjs";
import { assertExpected, EVALUATE } from "./sample.mjs";

const consumer = createConsumer();
const browser = await launch();

/** Serves the installed files under /lib/. A query sets the response's headers. */
const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const send = (type, body) =>
    response.writeHead(200, { "content-type": type, ...Object.fromEntries(searchParams) }).end(body);
  const file = join(consumer.installed, "pkg/dist", pathname.replace("/lib/", ""));
  if (pathname === "/") send("text/html", '<!doctype html><link rel="icon" href="data:,">');
  else if (pathname === "/dropped") request.socket.destroy();
  else if (pathname === "/other.wasm") send("application/wasm", Buffer.from("\0asm\x01\0\0\0"));
  else if (!existsSync(file)) response.writeHead(404).end();
  else send(file.endsWith(".wasm") ? "application/wasm" : "text/javascript", readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

after(async () => {
  await browser.close();
  server.close();
  consumer.remove();
});

/** Runs `code` in a new page that has imported `entry`, and gives what it returns or throws. */
async function inPage(entry, code, policy) {
  const page = await browser.newPage();
  await page.goto(`${origin}/${policy ? `?content-security-policy=${policy}` : ""}`);
  const requests = [];
  page.on("request", (request) => requests.push(request.url().replace(origin, "")));
  const outcome = await page.evaluate(`import("/lib/${entry}.js")
    .then(async ({ evaluate, init }) => { ${code} })
    .then((result) => ({ result }), ({ name, code, message }) => ({ error: [name, code, message].join(" ") }))`);
  await page.close();
  return { ...outcome, requests };
}

const JOB = `return ${EVALUATE};`;

test("init() fetches the wasm from beside the module, once", async () => {
  const { result, requests } = await inPage("index", `await Promise.all([init(), init()]); await init(); ${JOB}`);
  assertExpected(result);
  assert.deepEqual(requests, ["/lib/index.js", "/lib/kubetaint.wasm"]);
});

test("the inline entry is one request", async () => {
  const { result, requests } = await inPage("inline", `await init(); ${JOB}`);
  assertExpected(result);
  assert.deepEqual(requests, ["/lib/inline.js"]);
});

for (const entry of ["index", "inline"]) {
  test(`${entry}: importing fetches nothing, and a call before init() says what to do`, async () => {
    const { error, requests } = await inPage(entry, JOB);
    assert.match(error, /^KubetaintError not-initialized .*await init\(\)/);
    assert.deepEqual(requests, [`/lib/${entry}.js`]);
  });
}

const FETCH = 'fetch("/lib/kubetaint.wasm?given=1")';
const SOURCES = {
  "a string": '"/lib/kubetaint.wasm?given=1"',
  "a URL": 'new URL("/lib/kubetaint.wasm?given=1", location)',
  "a file served with the wrong type": '"/lib/kubetaint.wasm?content-type=text/plain&given=1"',
  "a promised Response": FETCH,
  "an ArrayBuffer": `await (await ${FETCH}).arrayBuffer()`,
  "a Uint8Array": `new Uint8Array(await (await ${FETCH}).arrayBuffer())`,
  "a compiled module": `await WebAssembly.compileStreaming(${FETCH})`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`init() takes ${name}`, async () => {
    const { result, requests } = await inPage("index", `await init(${source}); ${JOB}`);
    assertExpected(result);
    assert.match(requests.slice(1).join(" "), /^\S+given=1$/);
  });
}

const FAULTS = {
  "a missing file": ['"/lib/none.wasm"', /^KubetaintError load-failure .*\/lib\/none\.wasm \(status 404\)/],
  "a dropped connection": ['"/dropped"', /^KubetaintError load-failure .*could not fetch its wasm from \/dropped/],
  "a page in place of the file": ['"/"', /^KubetaintError load-failure .*\(text\/html\) is not valid WebAssembly/],
  "another module": ['"/other.wasm"', /^KubetaintError load-failure .*not the one of this version/],
  "a number": ["7", /^TypeError +init\(\) takes/],
};

for (const [name, [source, expected]] of Object.entries(FAULTS)) {
  test(`init() explains ${name}, and can be tried again`, async () => {
    assert.match((await inPage("index", `await init(${source});`)).error, expected);
    assertExpected((await inPage("index", `await init(${source}).catch(() => {}); await init(); ${JOB}`)).result);
  });
}

test("a content security policy needs wasm-unsafe-eval and nothing more", async () => {
  for (const entry of ["index", "inline"]) {
    const { error } = await inPage(entry, "await init();", "default-src 'self'");
    assert.match(error, /^KubetaintError unsupported-runtime .*'wasm-unsafe-eval'/);
    assertExpected((await inPage(entry, `await init(); ${JOB}`, "default-src 'self' 'wasm-unsafe-eval'")).result);
  }
});

test("a runtime without SIMD, or without WebAssembly, is told so", async () => {
  // No current browser can switch SIMD off, so this stands in for one that refuses the vector type (0x7b).
  const withoutSimd = `
    WebAssembly.validate = (bytes) => !bytes.includes(0x7b);
    WebAssembly.compile = async () => { throw new WebAssembly.CompileError("invalid value type"); };`;
  assert.match((await inPage("inline", `${withoutSimd} await init();`)).error, /unsupported-runtime .*simd128/);
  const { error } = await inPage("inline", "delete globalThis.WebAssembly; await init();");
  assert.match(error, /unsupported-runtime .*needs WebAssembly, which is missing/);
});

test("a Vite app needs no configuration, in development or built", async (t) => {
  consumer.write("index.html", '<script type="module" src="./main.js"></script>');
  consumer.write("main.js", `import { evaluate, init } from "kubetaint"; window.job = init().then(() => ${EVALUATE});`);
  const config = { root: consumer.folder, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
  const development = await (await vite.createServer(config)).listen();
  t.after(() => development.close());
  await vite.build(config);
  const built = await vite.preview(config);
  t.after(() => built.close());
  for (const { resolvedUrls } of [development, built]) {
    const page = await browser.newPage();
    await page.goto(resolvedUrls.local[0]);
    assertExpected(await page.evaluate("window.job"));
    await page.close();
  }
  assert.ok(existsSync(join(consumer.folder, "node_modules/.vite/deps/kubetaint.js")), "it was pre-bundled");
});
