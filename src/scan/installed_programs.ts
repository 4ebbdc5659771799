import { attempt } from "../attempt.ts";
import { search } from "../extract/python/module_files.ts";
import type { Span } from "../facts/source.ts";
import type { Resolution } from "../flow/dialect.ts";
import type { Installed } from "../flow/host.ts";
import { hasMagic } from "../plugin/magic.ts";
import { modulesRunFor, searchFoldersOf, sitePackagesIn } from "../plugin/python_environment.ts";
import type { Analysis } from "./analysis.ts";

/** What every environment has. The catalog knows what these do. */
const STOCK = /^(?:python|pip)[\d.]*$/;
const PLAIN_NAME = /^\w[\w.-]{0,200}$/;

/**
 * Follows commands into the plugin's Python environments. A checkout's notes and scripts also name
 * its large test tools, so a command counts only once something leads to it.
 */
export class InstalledPrograms {
  readonly #analysis: Analysis;
  readonly #waiting: (Installed & { span: Span })[] = [];

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
  }

  note({ kind, name }: Installed, span: Span): void {
    if (this.#analysis.plugin.environments.length === 0) return;
    if (PLAIN_NAME.test(name) && !STOCK.test(name)) this.#waiting.push({ kind, name, span });
  }

  /** Has the files read that the commands so far lead to. */
  enterReached(): void {
    const { plugin, reach, packages } = this.#analysis;
    for (const command of this.#waiting.splice(0)) {
      if (reach.of(command.span) === "dormant") {
        this.#waiting.push(command);
        continue;
      }
      for (const environment of plugin.environments) {
        for (const { file, compiled } of this.#find(command, environment)) {
          if (file) packages.enter(file, command.name.split(".")[0], command.span);
          if (compiled) this.#analysis.loadsCompiled(compiled, command.span);
        }
      }
    }
  }

  #find({ kind, name }: Installed, environment: string): Resolution[] {
    const { tree } = this.#analysis.plugin;
    if (kind === "module") {
      const folders = sitePackagesIn(tree, environment).flatMap((one) =>
        searchFoldersOf(tree, one)
      );
      return modulesRunFor(name).flatMap((module) => search(folders, module, "", tree) ?? []);
    }
    // A compiled one is a program like any other on the machine.
    const script = `${environment}/bin/${name}`;
    const isScript = tree.kindOf(script) === "file" &&
      attempt(() => hasMagic(tree.read(script), "#!"));
    return isScript ? [{ file: script }] : [];
  }
}
