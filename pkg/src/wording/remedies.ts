// Words and commands for remedies.

import type { AppOutcome, AppRemedy, ObjectChange, Outcome } from "kubetaint";
import { formatWorkload } from "./workloads.js";

/** What is said of one app. */
export interface Treatment {
  app: string;
  /** Under `whatIfEach`, the outages for which it holds. */
  outages: string[];
  remedies: { sentence: string; commands: string[] }[];
  obstacle: string | undefined;
}

const ENDINGS: Record<Outcome, string> = {
  down: "is down",
  reduced: "is reduced",
  unsettled: "never settles",
  moves: "recovers in full",
  unaffected: "is unaffected",
};

export function formatRemedy(
  { summary, result: { outcome, lowest, survives } }: AppRemedy,
  { before }: AppOutcome,
): string {
  const change = `${summary.charAt(0).toUpperCase()}${summary.slice(1)}`;
  if (before.serving === 0 && outcome === "unaffected") return `${change}: it then runs.`;
  const gap = lowest.seconds ? `for ${lowest.seconds}s or more` : "until a replacement starts";
  const passage = survives ? "survives, and" : `${survives === null ? "may" : "will"} still be dark ${gap}, and then`;
  return `${change}: it ${passage} ${ENDINGS[outcome]}.`;
}

const forShell = (word: string) => (/^\w[\w.-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function formatChange(change: ObjectChange): string {
  if (change.type === "create") return `printf %s ${forShell(JSON.stringify(change.manifest))} | kubectl create -f -`;
  const { kind, name, namespace } = change.object;
  const words = [kind.toLowerCase(), name].map(forShell).concat(namespace ? ["-n", forShell(namespace)] : []);
  return `kubectl patch ${words.join(" ")} --type merge -p ${forShell(JSON.stringify(change.patch))}`;
}

/** Outages of which the same is said share an entry. Unless `isWhole`, an app shows only its best remedy. */
export function treatmentsOf(apps: { app: AppOutcome; outage?: string }[], isWhole: boolean): Treatment[] {
  const alike = new Map<string, Treatment>();
  for (const { app, outage } of apps) {
    if (!app.remedies) continue;
    const best = app.remedies.find(({ result }) => result.survives) ?? app.remedies[0];
    const shown = app.remedies.filter((remedy) => isWhole || remedy === best);
    const remedies = shown.map((own) => ({
      sentence: formatRemedy(own, app),
      commands: own.changes.map(formatChange),
    }));
    const own: Treatment = { app: formatWorkload(app.app), outages: [], remedies, obstacle: app.obstacle };
    const key = JSON.stringify(own);
    if (!alike.has(key)) alike.set(key, own);
    if (outage !== undefined) alike.get(key)?.outages.push(outage);
  }
  return [...alike.values()];
}

export const formatObstacle = ({ remedies, obstacle }: Treatment): string[] =>
  obstacle ? [`${remedies.length > 0 ? "To do better" : "No change was seen to help"}: ${obstacle}.`] : [];

export const rivalryNote = (treatments: Treatment[]): string[] =>
  treatments.filter(({ remedies }) => remedies.length > 0).length > 1
    ? ["Remedies can compete for the same room. Apply one, and ask again."]
    : [];
