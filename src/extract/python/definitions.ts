import type { Field, Node, Range } from "../../flow/form.ts";
import { setterName } from "../../flow/names.ts";
import {
  assign,
  call,
  classOf,
  combine,
  functionOf,
  literal,
  member,
  operation,
  variable,
} from "../nodes.ts";
import { lowerArguments, memberName, valuesIn } from "./access.ts";
import { lowerCallsIn, lowerFunction } from "./functions.ts";
import type { Scope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import { childOf, type Syntax } from "./syntax.ts";

/** What a class body gathers besides its variables. */
interface ClassBody {
  bases: readonly Node[];
  getters: Set<string>;
}

const CLASS_BODIES = new WeakMap<Scope, ClassBody>();
const GETTERS = new Set(["property", "cached_property"]);
/** Decorators that give back a function which does the same. */
const TRANSPARENT = new Set(
  `staticmethod classmethod property cached_property setter abstractmethod overload override wraps
  cache lru_cache contextmanager asynccontextmanager dataclass`.split(/\s+/),
);

function namesOf(decorator: Syntax): Syntax[] {
  return decorator.children.filter(({ type }) => type === "VariableName");
}

function lastNameOf(decorator: Syntax, scope: Scope): string {
  return scope.nameAt(namesOf(decorator).at(-1) ?? decorator);
}

function lowerDecorator(decorator: Syntax, scope: Scope): Node {
  const [first = decorator, ...rest] = namesOf(decorator);
  const callee = rest.reduce<Node>(
    (object, name) => member(name, object, scope.nameAt(name)),
    scope.read(first),
  );
  const list = childOf(decorator, "ArgList");
  if (!list) return callee;
  const { args, named } = lowerArguments(list, scope);
  return call({ start: decorator.start, end: list.end }, callee, args, named);
}

/** The constructor that a dataclass or a model gets: it stores each annotated field. */
function generatedConstructor(at: Range, body: readonly Syntax[], scope: Scope): Field[] {
  const names = body
    .filter(({ type, children }) => type === "AssignStatement" && children[1]?.type === "TypeDef")
    .map(({ children }) => scope.nameAt(children[0]));
  if (names.length === 0 || scope.renamed.has("__init__")) return [];
  const [self, inherited] = [variable(at, "%self"), variable(at, "%inherited")];
  const value = functionOf(at, {
    name: "__init__",
    parameters: [...names.map((name) => ({ name })), { name: inherited.name, rest: "named" }],
    locals: [],
    body: [
      ...names.map((name) => assign(at, member(at, self, name), variable(at, name))),
      operation(at, "%python.keepFields", [self, inherited]),
    ],
    self: self.name,
  });
  return [{ key: literal(at, "constructor"), value }];
}

const MODEL_BASE = /Model|NamedTuple|Settings|Struct|TypedDict/;

function lowerClass(node: Syntax, outer: Scope, isDecorated: boolean): Node {
  const scope = outer.child("class");
  const list = childOf(node, "ArgList");
  const { args: bases, named = [] } = lowerArguments(list, outer);
  const getters = new Set<string>();
  CLASS_BODIES.set(scope, { bases, getters });
  const body = childOf(node, "Body")?.children ?? [];
  const steps = lowerStatements(body, scope);
  const members = [...scope.renamed.keys()].map((name): Field => ({
    key: literal(node, memberName(name)),
    value: scope.read(node, name),
    isGetter: getters.has(name),
  }));
  if (isDecorated || (list && MODEL_BASE.test(scope.textOf(list)))) {
    members.push(...generatedConstructor(childOf(node, "VariableName") ?? node, body, scope));
  }
  const made = classOf(node, bases, members);
  return combine(node, "sequence", [...named.map(({ value }) => value), ...steps, made]);
}

/** A function or a class, with its decorators if it has any. */
export function lowerDefinition(statement: Syntax, scope: Scope): Node[] {
  const applied = statement.children.filter(({ type }) => type === "Decorator");
  const node = applied.length > 0 ? statement.children.at(-1)! : statement;
  const decorators = applied.map((decorator) => lastNameOf(decorator, scope));
  const owner = CLASS_BODIES.get(scope);
  const steps = lowerCallsIn(childOf(node, "TypeParamList"), scope);
  let value = node.type === "ClassDefinition"
    ? lowerClass(node, scope, applied.length > 0)
    : lowerFunction(node, scope, { decorators, bases: owner?.bases }, steps);
  const name = childOf(node, "VariableName");
  const at = name ?? node;
  for (let index = applied.length - 1; index >= 0; index--) {
    const decorator = applied[index];
    if (TRANSPARENT.has(decorators[index])) {
      steps.push(...valuesIn(lowerArguments(childOf(decorator, "ArgList"), scope)));
      continue;
    }
    const defined = scope.temporary(at);
    steps.push(assign(at, defined, value));
    // What a decorator gives is often unknown, so the name keeps the function too.
    const wrapped = call(decorator, lowerDecorator(decorator, scope), [defined]);
    value = operation(at, "%python.decorated", [defined, wrapped]);
  }
  if (!name) return [...steps, value];
  if (owner && decorators.includes("setter")) {
    return [...steps, assign(name, scope.declare(name, setterName(scope.nameAt(name))), value)];
  }
  steps.push(assign(name, scope.declare(name), value));
  if (decorators.some((last) => GETTERS.has(last))) owner?.getters.add(scope.nameAt(name));
  return steps;
}
