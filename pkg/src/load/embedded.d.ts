/** The wasm file in base64, which the build supplies. */
declare module "embedded:wasm" {
  const base64: string;
  export default base64;
}
