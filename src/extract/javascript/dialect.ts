import { JAVASCRIPT_CATALOG } from "../../catalog/javascript/mod.ts";
import type { Dialect } from "../../flow/dialect.ts";
import { lowerJavaScript } from "./lower.ts";
import { resolveModule } from "./resolve.ts";

export function javaScriptDialect(language: "javascript" | "typescript"): Dialect {
  return {
    language,
    lower: (text) => lowerJavaScript(text, language === "typescript"),
    exports: "module.exports",
    resolve: resolveModule,
    ...JAVASCRIPT_CATALOG,
  };
}
