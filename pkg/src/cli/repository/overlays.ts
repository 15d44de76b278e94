// Keeps Kustomize overlays apart. Each is built and applied alone, so the objects of two never meet.

import { basename, dirname, resolve } from "node:path";
import { inspect } from "kubetaint";
import type { Kustomization } from "./kustomization.js";
import type { SourceFile } from "./source.js";

/** A kustomization that no other includes, with all that it includes. */
interface Overlay {
  folder: string;
  sources: SourceFile[];
  /** The file that holds each object. */
  objects: Map<string, string | undefined>;
}

export interface Overlays {
  /** The sets of files that are applied together. Without rival overlays, there is one. */
  builds: SourceFile[][];
  /** Two overlays that are in no build together. Each of them has its own `object`, if that is given. */
  rivals?: { folders: string[]; object?: string | undefined } | undefined;
}

function overlaysOf(sources: SourceFile[], kustomizations: Map<string, Kustomization>): Overlay[] {
  const included = new Set([...kustomizations.values()].flatMap(({ resources }) => resources));
  const tops = [...kustomizations.keys()].filter((folder) => !included.has(folder));
  if (tops.length < 2) return [];
  const walked = sources.filter(({ origin }) => origin).map((source) => ({ source, path: resolve(source.file) }));
  return tops.map((folder) => {
    const reached = new Set([folder]);
    for (const path of reached) for (const resource of kustomizations.get(path)?.resources ?? []) reached.add(resource);
    // A file that nothing lists yet goes with the kustomization beside it.
    const own = walked
      .filter(({ path }) => reached.has(path) || (!included.has(path) && reached.has(dirname(path))))
      .map(({ source }) => source);
    const objects = inspect(own).objects.map(
      ({ ref, file }) => [[ref.kind, ref.namespace, ref.name].filter(Boolean).join("/"), file] as const,
    );
    return { folder, sources: own, objects: new Map(objects) };
  });
}

const areSiblings = (a: Overlay, b: Overlay) =>
  dirname(a.folder) === dirname(b.folder) && basename(dirname(a.folder)) === "overlays";

const areRivals = (a: Overlay, b: Overlay) =>
  a !== b && (areSiblings(a, b) || [...a.objects.keys()].some((object) => b.objects.has(object)));

/** `first` and as many others as go with it. Its namesakes come first, so that one prod meets another. */
function teamOf(first: Overlay, overlays: Overlay[]): Set<Overlay> {
  const team = new Set([first]);
  const namesakes = overlays.filter(({ folder }) => basename(folder) === basename(first.folder));
  for (const overlay of [...namesakes, ...overlays]) {
    if (![...team].some((member) => areRivals(member, overlay))) team.add(overlay);
  }
  return team;
}

function rivalsAmong(overlays: Overlay[]): Overlays["rivals"] {
  const pairs = overlays.flatMap((a, index) =>
    overlays
      .slice(index + 1)
      .filter((b) => areRivals(a, b))
      .map((b) => ({
        folders: [a.folder, b.folder],
        object: [...a.objects].find(([object, file]) => (b.objects.get(object) ?? file) !== file)?.[0],
      })),
  );
  return pairs.find(({ object }) => object) ?? pairs[0];
}

/** Overlays are rivals if they have an object in common, or lie side by side in `overlays/`. Other files join every build. */
export function separate(sources: SourceFile[], kustomizations: Map<string, Kustomization>): Overlays {
  const overlays = overlaysOf(sources, kustomizations);
  const teams: Set<Overlay>[] = [];
  for (const overlay of overlays) if (!teams.some((team) => team.has(overlay))) teams.push(teamOf(overlay, overlays));
  const owned = new Set(overlays.flatMap((overlay) => overlay.sources));
  const builds = teams.map((team) => {
    const own = new Set([...team].flatMap((overlay) => overlay.sources));
    return sources.filter((source) => own.has(source) || !owned.has(source));
  });
  if (builds.every((build) => build.length === sources.length)) return { builds: [sources] };
  const isMixed = builds.every((build) => build.length < sources.length);
  return { builds, rivals: isMixed ? rivalsAmong(overlays) : undefined };
}
