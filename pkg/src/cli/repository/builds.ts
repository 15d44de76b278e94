// Sorts parts into builds. Rivals, such as the overlays of one app, never meet. All else stands beside each of them,
// so that an app meets the nodes, policies and budgets of other folders.

import { basename, dirname, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Diagnostic, type Inspected, inspect, type Ref } from "kubetaint";
import { note } from "./notes.js";
import type { Build, Part } from "./part.js";
import type { SourceFile } from "./source.js";

export const keyOf = ({ kind, namespace, name }: Ref): string =>
  [kind, namespace === "default" ? undefined : namespace, name].filter(Boolean).join("/");

const inspected = new WeakMap<SourceFile, Inspected[]>();

function objectsIn(source: SourceFile): Inspected[] {
  const objects = inspected.get(source) ?? inspect(source).objects.filter(({ unnamed }) => !unnamed);
  inspected.set(source, objects);
  return objects;
}

export const objectsOf = ({ sources }: Part): Inspected[] => sources.flatMap(objectsIn);

/** A plain file with clusters or nodes. It says what runs now, so other parts replace its objects. */
const isSnapshot = (part: Part) => part.type === "file" && objectsOf(part).some(({ role }) => role === "target");

const idOf = (part: Part) => `${isSnapshot(part) ? "snapshot" : part.type} ${part.name}`;
const fileOf = (source: SourceFile) => (source.rendered?.from ?? source).file;

/** The parts of one side that have one id. */
class Unit {
  readonly objects = new Map<string, { role: Inspected["role"]; source: SourceFile }>();
  /** The files that its workloads and policies come from. */
  readonly templates = new Set<string>();
  readonly steps: string[];
  readonly isSnapshot: boolean;

  constructor(
    readonly id: string,
    readonly part: Part,
  ) {
    this.steps = part.place.split("/");
    this.isSnapshot = isSnapshot(part);
  }

  add({ sources }: Part): void {
    for (const source of sources) {
      for (const { ref, role } of objectsIn(source)) {
        this.objects.set(keyOf(ref), { role, source });
        if (role !== "resource") this.templates.add(fileOf(source));
      }
    }
  }

  shared(other: Unit): string[] {
    if (this.isSnapshot !== other.isSnapshot) return [];
    const [few, many] = this.objects.size < other.objects.size ? [this, other] : [other, this];
    return [...few.objects.keys()].filter((key) => many.objects.has(key));
  }

  /** A copy of an object hides nothing. */
  differs(other: Unit, key: string): boolean {
    const [own, theirs] = [this, other].map(({ objects }) => {
      const all = inspect(objects.get(key)?.source ?? [], { manifests: true }).objects;
      return all.findLast(({ ref }) => keyOf(ref) === key)?.manifest;
    });
    return !isDeepStrictEqual(own, theirs);
  }

  /** Whether the two are versions of one thing. */
  isVariantOf(other: Unit): boolean {
    const [a, b] = [this.part, other.part];
    const parent = dirname(a.folder);
    const areOverlays = a.type === "kustomization" && b.type === a.type && parent === dirname(b.folder);
    return (
      (areOverlays && basename(parent) === "overlays") ||
      [...this.templates].some((file) => other.templates.has(file)) ||
      this.shared(other).some((key) => this.objects.get(key)?.role !== "resource")
    );
  }
}

function unitsOf(parts: Part[]): Unit[] {
  const units = new Map<string, Unit>();
  for (const part of parts.filter(({ type }) => type !== "named")) {
    const unit = units.get(idOf(part)) ?? new Unit(idOf(part), part);
    units.set(unit.id, unit);
    unit.add(part);
  }
  return [...units.values()];
}

/** Unordered pairs of names. */
class Pairs {
  readonly #others = new Map<string, Set<string>>();

  add(a: string, b: string): void {
    this.#others.set(a, (this.#others.get(a) ?? new Set<string>()).add(b));
    this.#others.set(b, (this.#others.get(b) ?? new Set<string>()).add(a));
  }

  has = (a: string, b: string): boolean => this.#others.get(a)?.has(b) ?? false;
}

const only = (a: Unit, b: Unit) => a.steps.filter((step) => !b.steps.includes(step));

function* pairsOf(units: Unit[]): Generator<[Unit, Unit]> {
  for (const [index, a] of units.entries()) for (const b of units.slice(index + 1)) yield [a, b];
}

/** A file that a kustomization stops listing is deleted from it, though it may live on as a part of its own. */
function addDepartures(rivals: Pairs, from: Unit[], to: Unit[], roots: string[]): void {
  const filesOf = ({ objects }: Unit, root = ".") =>
    new Set([...objects.values()].map(({ source }) => relative(root, fileOf(source))));
  const now = new Map(to.map((unit) => [unit.id, filesOf(unit, roots[1])]));
  for (const unit of from.filter(({ id, part }) => part.type === "kustomization" && now.has(id))) {
    const gone = [...filesOf(unit, roots[0])].filter((file) => !now.get(unit.id)?.has(file));
    for (const [id, files] of now) if (gone.some((file) => files.has(file))) rivals.add(unit.id, id);
  }
}

function rivalsOf(sides: Unit[][], roots: string[]): Pairs {
  // Once apps/prod and apps/staging are variants, nothing under a prod meets anything under a staging.
  const [rivals, environments] = [new Pairs(), new Pairs()];
  for (const [a, b] of sides.flatMap((units) => [...pairsOf(units)])) {
    const isVariant = a.isVariantOf(b);
    if (isVariant || a.shared(b).some((key) => a.differs(b, key))) rivals.add(a.id, b.id);
    const [[own, ...more], [theirs, ...yetMore]] = [only(a, b), only(b, a)];
    const areSiblings = own && theirs && more.length + yetMore.length === 0 && own !== "." && theirs !== ".";
    if (isVariant && areSiblings) environments.add(own, theirs);
  }
  for (const [a, b] of pairsOf(sides.flat())) {
    if (only(a, b).some((own) => only(b, a).some((theirs) => environments.has(own, theirs)))) rivals.add(a.id, b.id);
  }
  const [before = [], after = []] = sides;
  addDepartures(rivals, before, after, roots);
  addDepartures(rivals, after, before, roots.toReversed());
  return rivals;
}

/** A file that two parts include is read once. Snapshots whose objects are replaced come first, as the last one counts. */
export function sourcesOf(parts: Part[]): SourceFile[] {
  const isReplaced = (snapshot: Part, keys: Set<string>) => objectsOf(snapshot).some(({ ref }) => keys.has(keyOf(ref)));
  let ordered = parts;
  if (!isOneFolder(parts)) {
    const others = parts.filter((part) => part.type !== "named" && !isSnapshot(part));
    const keys = new Set(others.flatMap(objectsOf).map(({ ref }) => keyOf(ref)));
    ordered = [...new Set([...parts.filter((part) => isSnapshot(part) && isReplaced(part, keys)), ...parts])];
  }
  return [...new Map(ordered.flatMap(({ sources }) => sources).map((source) => [source.file, source])).values()];
}

/** Spares a large dump from being read twice. */
const isOneFolder = (parts: Part[]) =>
  new Set(parts.filter(({ type }) => type !== "named").map(({ type, name }) => `${type} ${name}`)).size < 2;

/**
 * The builds of each side of a comparison, in step with each other: parts that are rivals on one side are apart on both.
 * `roots` are the paths of the sides.
 */
export function alignedBuilds(sides: Part[][], roots: string[]): Build[][] {
  const build = (name: string, parts: Part[]) => ({ name, parts, sources: sourcesOf(parts) });
  if (isOneFolder(sides.flat())) return [sides.map((parts) => build(".", parts))];
  const units = sides.map(unitsOf);
  const [all, rivals] = [[...new Map(units.flat().map((unit) => [unit.id, unit])).values()], rivalsOf(units, roots)];
  const contested = all.filter(({ id }) => all.some((other) => rivals.has(id, other.id)));
  if (contested.length === 0) return [sides.map((parts) => build(".", parts))];

  const teams: { name: string; ids: Set<string> }[] = [];
  const isPlaced = ({ id }: Unit) => teams.some(({ ids }) => ids.has(id));
  for (const first of contested.toSorted((a, b) => Number(b.templates.size > 0) - Number(a.templates.size > 0))) {
    if (isPlaced(first)) continue;
    // The nearest come first, and of those the ones that no build has yet.
    const nearness = (unit: Unit) => 2 * (unit.steps.length - only(unit, first).length) + Number(!isPlaced(unit));
    const ids = new Set([first.id]);
    for (const { id } of all.toSorted((a, b) => nearness(b) - nearness(a))) {
      if (![...ids].some((member) => rivals.has(member, id))) ids.add(id);
    }
    teams.push({ name: first.part.name, ids });
  }
  return teams.map(({ name, ids }) =>
    sides.map((parts) =>
      build(
        name,
        parts.filter((part) => part.type === "named" || ids.has(idOf(part))),
      ),
    ),
  );
}

export const buildsOf = (parts: Part[]): Build[] => alignedBuilds([parts], []).flat();

/** For a command with one result. It is an error if one build's object hides another's. */
export function mixedNote(builds: Build[]): Diagnostic[] {
  const [first, second] = builds;
  if (!first || !second) return [];
  const advice = "name one of them, or leave out the others with --exclude";
  for (const [a, b] of pairsOf(unitsOf([...new Set(builds.flatMap(({ parts }) => parts))]))) {
    const object = a.shared(b).find((key) => a.differs(b, key));
    const fault = `${a.part.name} and ${b.part.name} each have their own ${object}, and this result has only one`;
    if (object) return [note("error", "overlays-mixed", `${fault}; ${advice}`)];
  }
  const fault = `${first.name} and ${second.name} are applied one at a time, and this result has both`;
  return [note("warning", "overlays-mixed", `${fault}; ${advice}`)];
}
