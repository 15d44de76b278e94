// The crate's files as a graph of imports. A name that a `mod.rs` only passes on counts for the file that defines it.

/** Without comments and unit tests. */
export function codeOf(text) {
  return text.replace(/\n#\[cfg\(test\)\]\nmod \w+ \{[\s\S]*$/, "").replace(/^\s*\/\/.*$/gm, "");
}

const moduleOf = (file) =>
  file
    .replace(/(^|\/)(mod|lib)\.rs$|\.rs$/, "")
    .split("/")
    .filter(Boolean);

/** `a::{b, c::{d}}` as `a::b` and `a::c::d`. */
function expand(tree) {
  const [whole, prefix, list] = /([\w:]*)\{([^{}]*)\}/.exec(tree) ?? [];
  if (!whole) return tree.split(",").map((path) => path.replace(/ as \w+/, "").trim());
  const items = list.split(",").filter((item) => item.trim());
  return expand(tree.replace(whole, items.map((item) => prefix + item.trim()).join(",")));
}

/** @param {Map<string, string>} files by their paths under `src/` */
export function importsOf(files) {
  const modules = new Map([...files.keys()].map((file) => [moduleOf(file).join("::"), file]));
  const uses = (file, visibility) =>
    [...codeOf(files.get(file)).matchAll(new RegExp(`^\\s*${visibility}use ([^;]+);`, "gm"))].flatMap(([, tree]) =>
      expand(tree),
    );
  const PUBLIC = "pub(?:\\([^)]*\\))? ";

  function resolve(from, path) {
    let module = moduleOf(from);
    const steps = path.split("::").filter((step) => step !== "self");
    if (!["crate", "super"].includes(steps[0]) && !modules.has([...module, steps[0]].join("::"))) return undefined;
    for (const step of steps) {
      if (step === "crate") module = [];
      else if (step === "super") module = module.slice(0, -1);
      else if (modules.has([...module, step].join("::"))) module = [...module, step];
      else return definer(modules.get(module.join("::")), step);
    }
    return modules.get(module.join("::"));
  }

  function definer(file, name) {
    const exported = uses(file, PUBLIC);
    const named = exported.find((path) => path.endsWith(`::${name}`));
    if (named) return resolve(file, named);
    const globs = exported.filter((path) => path.endsWith("::*")).map((path) => resolve(file, path.slice(0, -3)));
    const home = globs.find((other) => new RegExp(`\\b${name}\\b`).test(codeOf(files.get(other))));
    return home ? definer(home, name) : file;
  }

  return new Map(
    [...files].map(([file, text]) => {
      const body = codeOf(text).replace(/^\s*(pub(\([^)]*\))? )?use [^;]+;|pub\([^)]*\)/gm, "");
      const paths = [...uses(file, ""), ...(body.match(/\b(crate|super)(::\w+)+/g) ?? [])];
      return [file, [...new Set(paths.map((path) => resolve(file, path)))].filter((other) => other && other !== file)];
    }),
  );
}
