import { type Diff, type Fleet, formatTaint } from "kubetaint";
import { useEffect, useState } from "react";
import dns from "./dns.yaml?raw";

export function Draft({ fleet }: { fleet: Fleet }) {
  const [text, setText] = useState(dns);
  const preview = usePreview(fleet, text);

  return (
    <section>
      <h2>Draft a policy</h2>
      <p>See what it would change. Nothing is applied.</p>
      <textarea
        aria-label="Draft policy"
        rows={17}
        wrap="off"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <ul aria-label="Preview" aria-live="polite">
        {preview && [...new Set(describe(preview))].map((line) => <li key={line}>{line}</li>)}
      </ul>
    </section>
  );
}

/** Follows both the draft and the fleet. A burst of changes costs one preview. */
function usePreview(fleet: Fleet, draft: string): Diff | undefined {
  const [preview, setPreview] = useState<Diff>();
  useEffect(() => {
    let timer: number | undefined;
    const schedule = () => {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        setPreview(fleet.preview(draft));
      }, 100);
    };
    schedule();
    const stop = fleet.watch(schedule);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [fleet, draft]);
  return preview;
}

function describe({ targets, diagnostics }: Diff): string[] {
  const lines = [
    ...diagnostics.map(({ severity, line, message }) => `${severity}${line ? ` on line ${line}` : ""}: ${message}`),
    ...targets.flatMap(({ name, gained, lost, leftBehind }) => [
      ...gained.map((taint) => `${name} gains ${formatTaint(taint)}`),
      ...lost.map((taint) => `${name} loses ${formatTaint(taint)}`),
      ...leftBehind.map((taint) => `${name} keeps ${formatTaint(taint)}, which no policy would manage`),
    ]),
  ];
  return lines.length > 0 ? lines : ["No cluster's taints would change now."];
}
