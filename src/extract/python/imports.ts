import { cataloguedMembers } from "../../catalog/python/index.ts";
import type { Import, Node, Range } from "../../flow/form.ts";
import { assign, branch, combine, importOf, literal, member, record } from "../nodes.ts";
import type { Scope } from "./scope.ts";
import { splitAt, type Syntax, withoutPunctuation } from "./syntax.ts";

// The style `require` marks a module that may not exist: the package above an imported module, or
// the `x` of `from package import x`, which is as often a variable.

const MAX_SEGMENTS = 16;

export function load(at: Range, name: string | Node, style: Import["style"], scope: Scope): Import {
  const specifier = typeof name === "string" ? literal(at, name) : name;
  const node = importOf(at, specifier, style);
  scope.module.imports.push(node);
  return node;
}

function segmentsOf(nodes: readonly Syntax[], scope: Scope): string[] {
  return nodes.filter(({ type }) => type === "VariableName").slice(0, MAX_SEGMENTS)
    .map((node) => scope.nameAt(node));
}

/** Importing `a.b.c` runs `a` and `a.b` first. */
function loadPackages(at: Range, dots: string, segments: string[], scope: Scope): Node[] {
  return segments.slice(1).map((_, index) => {
    return load(at, dots + segments.slice(0, index + 1).join("."), "require", scope);
  });
}

function lowerPlain(item: readonly Syntax[], at: Range, scope: Scope): Node[] {
  const [path = [], alias] = splitAt(item, "as");
  const segments = segmentsOf(path, scope);
  if (segments.length === 0) return [];
  const packages = loadPackages(at, "", segments, scope);
  const loaded = load(at, segments.join("."), "import", scope);
  const target = alias ? scope.declare(alias[0]) : scope.declare(at, segments[0]);
  if (alias || packages.length === 0) return [...packages, assign(at, target, loaded)];
  // `import a.b` binds `a`, which holds `b` beside what it held before.
  const nested = packages.reduceRight((inner, outer, index) => {
    const holder = record(at, [{ key: literal(at, segments[index + 1]), value: inner }]);
    return combine(at, "either", [outer, holder]);
  }, loaded);
  return [branch(at, [assign(at, target, nested)])];
}

function lowerFrom(path: readonly Syntax[], names: Syntax[], at: Range, scope: Scope): Node[] {
  const firstName = path.findIndex(({ type }) => type === "VariableName");
  const dots = (firstName < 0 ? path : path.slice(0, firstName))
    .map((dot) => scope.textOf(dot)).join("");
  const segments = segmentsOf(path, scope);
  const name = dots + segments.join(".");
  const packages = loadPackages(at, dots, segments, scope);
  const loaded = scope.temporary(at);
  const loading = [...packages, assign(at, loaded, load(at, name, "import", scope))];
  if (names[0]?.type === "*") {
    const known = cataloguedMembers(name).filter((key) => `${name}.${key}` !== "os.open")
      .map((key) => assign(at, scope.declare(at, key), member(at, loaded, key)));
    return [...loading, ...known, load(at, name, "source", scope)];
  }
  const bindings = splitAt(names, ",").map(withoutPunctuation).filter((item) => item.length > 0)
    .map(([original, , alias = original]) => {
      const key = scope.nameAt(original);
      const submodule = load(
        at,
        segments.length > 0 ? `${name}.${key}` : name + key,
        "require",
        scope,
      );
      const value = combine(original, "either", [member(original, loaded, key), submodule]);
      return assign(alias, scope.declare(alias), value);
    });
  return [...loading, ...bindings];
}

export function lowerImport(node: Syntax, scope: Scope): Node[] {
  const [first, ...rest] = node.children;
  if (first.type === "from") {
    const [path = [], names = []] = splitAt(rest, "import");
    return lowerFrom(path, names, node, scope);
  }
  return splitAt(rest, ",").flatMap((item) => lowerPlain(item, node, scope));
}
