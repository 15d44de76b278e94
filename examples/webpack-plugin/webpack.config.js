/** @type {import("webpack").Configuration} */
export default {
  mode: "production",
  entry: "./build/plugin.js",
  output: { filename: "main.js", library: { name: "taintsPlugin", type: "umd" }, clean: true },
  // The element imports "kubetaint" too. The `$` leaves "kubetaint/element" as it is.
  resolve: { alias: { kubetaint$: "kubetaint/inline" } },
  // The embedded wasm is past the size at which webpack warns.
  performance: false,
};
