import { ts } from "ts-morph";
import type { Assign, Import, Node, Range } from "../../flow/form.ts";
import { api, assign, call, member, variable } from "../nodes.ts";
import { namesIn } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { hasModifier } from "./statements.ts";

export function lowerImportOf(
  b: Builder,
  at: Range,
  specifier: Node,
  style: Import["style"],
): Node {
  const isPlain = specifier.kind === "literal" &&
    !/^(?:data|https?):|^dotenv\//.test(specifier.text);
  if (isPlain) return b.importOf(at, specifier, style);
  // Importing some things is itself an act: a download, an evaluation, the loading of a dotenv file.
  return call(at, api(at, "%import"), [specifier]);
}

export function exportValue(at: Range, key: string, value: Node): Assign {
  return assign(at, member(at, variable(at, "%exports"), key), value);
}

function live(binding: Assign): Assign {
  binding.isLive = true;
  return binding;
}

/** Exports what a declaration with the `export` keyword declares. */
export function exportDeclared(b: Builder, node: ts.Statement, into: Node[]): void {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return;
  const at = b.rangeOf(node);
  const declared = (node as ts.FunctionDeclaration).name?.text;
  const names = ts.isVariableStatement(node)
    ? node.declarationList.declarations.flatMap((declaration) => namesIn(declaration.name))
    : declared === undefined
    ? []
    : [declared];
  const isDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
  for (const declared of names) {
    into.push(live(exportValue(at, isDefault ? "default" : declared, variable(at, declared))));
  }
}

/** Lowers an import or export statement. Types, and any other statement, give nothing. */
export function lowerModuleStatement(b: Builder, node: ts.Statement, into: Node[]): void {
  const at = b.rangeOf(node);
  if (ts.isImportDeclaration(node)) lowerImport(b, node, into);
  else if (ts.isExportDeclaration(node) && !node.isTypeOnly) lowerExport(b, node, into);
  else if (ts.isExportAssignment(node)) {
    const value = lowerExpression(b, node.expression);
    const whole = member(at, variable(at, "%module"), "exports");
    into.push(node.isExportEquals ? assign(at, whole, value) : exportValue(at, "default", value));
  } else if (
    ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)
  ) {
    if (node.isTypeOnly) return;
    const module = lowerImportOf(
      b,
      at,
      lowerExpression(b, node.moduleReference.expression),
      "require",
    );
    b.declare(node.name.text, "block");
    into.push(assign(at, variable(at, node.name.text), module));
  }
}

function lowerImport(b: Builder, node: ts.ImportDeclaration, into: Node[]): void {
  const { importClause: clause } = node;
  const bindings = clause?.namedBindings;
  const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : undefined;
  const isOnlyTypes = !clause?.name && named?.length &&
    named.every((element) => element.isTypeOnly);
  if (clause?.isTypeOnly || isOnlyTypes) return;

  const at = b.rangeOf(node);
  const module = b.hold(
    lowerImportOf(b, at, lowerExpression(b, node.moduleSpecifier), "import"),
    into,
  );
  const bindName = (identifier: ts.Identifier, key?: string): void => {
    const place = b.rangeOf(identifier);
    b.declare(identifier.text, "block");
    into.push(
      live(
        assign(place, variable(place, identifier.text), key ? member(place, module, key) : module),
      ),
    );
  };
  if (clause?.name) bindName(clause.name, "default");
  if (bindings && ts.isNamespaceImport(bindings)) bindName(bindings.name);
  for (const element of named ?? []) {
    if (!element.isTypeOnly) bindName(element.name, (element.propertyName ?? element.name).text);
  }
}

function lowerExport(b: Builder, node: ts.ExportDeclaration, into: Node[]): void {
  const at = b.rangeOf(node);
  const { exportClause: clause, moduleSpecifier } = node;
  const module = moduleSpecifier &&
    b.hold(lowerImportOf(b, at, lowerExpression(b, moduleSpecifier), "import"), into);
  if (clause && ts.isNamedExports(clause)) {
    for (const element of clause.elements) {
      const local = (element.propertyName ?? element.name).text;
      const value = module ? member(at, module, local) : variable(at, local);
      if (!element.isTypeOnly) into.push(live(exportValue(at, element.name.text, value)));
    }
  } else if (module && clause) into.push(exportValue(at, clause.name.text, module));
  else if (module) {
    into.push(call(at, api(at, "Object.assign"), [variable(at, "%exports"), module]));
  }
}
