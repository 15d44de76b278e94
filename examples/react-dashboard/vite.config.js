// kubetaint needs no setting. This only puts the API on the page's origin, since `kubectl proxy` has no CORS.

import { defineConfig } from "vite";

/** @type {import("vite").ProxyOptions} */
const api = {
  target: process.env.API_SERVER ?? "http://127.0.0.1:8080",
  changeOrigin: true,
  configure(proxy) {
    // Left alone, Vite holds a watch open after its server has died, and the page goes stale.
    proxy.on("proxyRes", (upstream, _request, response) => upstream.on("error", () => response.destroy()));
  },
};

export default defineConfig({
  server: { proxy: { "/apis/cluster.karmada.io/": api, "/apis/policy.karmada.io/": api } },
});
