/** Each command of a page's `console` blocks, with any here-document, and what the page says that it prints. */
export function sessionsOf(page) {
  const blocks = [...page.matchAll(/^```console\n(.*?)^```/gms)].map(([, block]) => block);
  return blocks
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((session) => {
      const [, script, shown] = /^([^\n]*<<'END'\n.*?\nEND|[^\n]*)\n(.*)/s.exec(session);
      return { script, shown: shown.trimEnd() };
    });
}
