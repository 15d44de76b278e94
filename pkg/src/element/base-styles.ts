import { css } from "lit";

/** The view's frame. Each `--kubetaint-*` property themes it, and each has a default. */
export const baseStyles = css`
  :host {
    --background: var(--kubetaint-background, Canvas);
    --text: var(--kubetaint-text, CanvasText);
    --surface: var(--kubetaint-surface, color-mix(in srgb, var(--text) 4%, var(--background)));
    --border: var(--kubetaint-border, color-mix(in srgb, var(--text) 14%, var(--background)));
    --muted: var(--kubetaint-muted, color-mix(in srgb, var(--text) 68%, var(--background)));
    --accent: var(--kubetaint-accent, light-dark(#2f55c8, #8fadff));
    --added: var(--kubetaint-added, light-dark(#8a4b00, #f2bd6b));
    --error: var(--kubetaint-error, light-dark(#b8232f, #ff939a));
    --warning: var(--kubetaint-warning, light-dark(#8a5a00, #ecc465));
    display: flex; flex-direction: column; container-type: inline-size;
    background: var(--background); color: var(--text); overflow-wrap: anywhere;
  }
  :host([hidden]) { display: none; }
  * { box-sizing: border-box; }
  h2, p, ul, ol { margin: 0; padding: 0; font-size: inherit; list-style: none; }
  b { font-weight: 600; }
  code { font-family: var(--kubetaint-monospace, ui-monospace, Menlo, Consolas, "Liberation Mono", monospace); font-size: 0.75rem; }
  small { color: var(--muted); font-size: 0.75rem; }
  button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  ul:focus-visible { outline-offset: -2px; }

  .action, input {
    padding: 0.2rem 0.55rem; border: 1px solid var(--border); border-radius: 5px;
    background: var(--background); color: var(--text);
  }
  .action:hover { border-color: var(--accent); }
  .action[aria-disabled="true"] { border-color: var(--border); opacity: 0.5; cursor: default; }
  input { width: 11.5rem; margin-left: auto; font: inherit; font-size: 0.8125rem; }
  input::placeholder { color: var(--muted); }

  .bar {
    display: flex; flex: none; flex-wrap: wrap; align-items: center; gap: 0.35rem 0.75rem;
    min-height: 2.75rem; padding: 0.35rem 1rem;
    border-bottom: 1px solid var(--border); background: var(--surface);
  }
  .bar p { color: var(--muted); font-size: 0.8125rem; }
  .error { color: var(--error); }
  .pages { border-top: 1px solid var(--border); font-size: 0.8125rem; }
  .pages p { margin-right: auto; }
  .rows { position: relative; flex: 1 1 auto; min-height: 0; overflow: auto; }
  .empty { padding: 3rem 1rem; color: var(--muted); text-align: center; }
  .none { color: var(--muted); }

  table { width: 100%; border-spacing: 0; table-layout: fixed; }
  th, td { padding: 0.65rem 0.5rem; border-bottom: 1px solid var(--border); text-align: left; vertical-align: top; }
  tr > :first-child { padding-left: 1rem; }
  thead th {
    position: sticky; top: 0; z-index: 1; padding-block: 0.4rem;
    background: var(--background); color: var(--muted); font-size: 0.75rem; font-weight: 600;
  }
  .open, .why { background: var(--surface); }
  .open > * { border-bottom-color: transparent; }

  @container (max-width: 36rem) {
    table, tbody, tr, th, td { display: block; }
    thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
    input { flex: 1 0 10rem; }
  }
`;
