import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  // Relative URLs let the built page work under any sub-path.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2022", modulePreload: false },
});
