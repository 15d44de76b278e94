/** Imported only when a request needs it, as the fleet may come from another entry of the package. */
export async function loadLibrary(): Promise<typeof import("kubetaint")> {
  const library = await import("kubetaint");
  await library.init();
  return library;
}
