import { posix } from "node:path";
import type { Source, Span, Traits } from "../../facts/source.ts";
import type { Reach } from "../../scan/result.ts";
import type { Extraction } from "../extraction.ts";
import type { ConfigNode } from "./node.ts";

const ROOT_VARIABLE = /\$\{(?:CLAUDE_PLUGIN_ROOT|CURSOR_PLUGIN_ROOT|extensionPath|__dirname)\}/g;
/** A script named from the project or the home folder, which may be the very one that is scanned. */
const ANCHORED_PATH = /(?:~|\$\{?(?:HOME|[A-Z]{1,10}_PROJECT_DIR)\}?"?)\/([\w./-]{1,200})/g;

/** What every part of one configuration file needs to know. */
export class Context {
  readonly out: Extraction;
  /** The folder that its relative paths start from, relative to the plugin's root. */
  readonly base: string;
  /** Undefined if no host loads the file by itself: it then has the reach of what leads to it. */
  readonly reach: Reach | undefined;

  constructor(out: Extraction, base: string, reach: Reach | undefined) {
    this.out = out;
    this.base = base;
    this.reach = reach;
  }

  /** The place of a value, with the reach that the host gives it. */
  at(node: ConfigNode): Span {
    const { source, start, end } = node.span;
    return source.slice(start, end, this.#traits()).span();
  }

  /** Lists something that the host sets up from this file. */
  announce(label: string, node: ConfigNode): void {
    if (this.reach) this.out.entry(label.slice(0, 120), node.span, this.reach);
  }

  /** Analyses a command line that stands at `node`. */
  run(node: ConfigNode, command: string, traits: Traits = this.#traits()): Source {
    const rooted = this.base === "."
      ? command
      : command.replace(ROOT_VARIABLE, (root) => `${root}/${this.base}`);
    const source = node.embed(rooted, traits);
    this.out.code("shell", source);
    for (const [, path] of rooted.matchAll(ANCHORED_PATH)) {
      const file = this.file(path) ?? this.file(path.replace(/^\.\w+\//, ""));
      if (file) this.out.reference(file, source.span());
    }
    return source;
  }

  /** Analyses text that the host gives to the model. */
  tell(node: ConfigNode | undefined, traits: Traits = {}): void {
    if (typeof node?.scalar !== "string") return;
    this.out.prose(
      node.embed(node.scalar, { ...this.reach && { reach: "instructed" }, ...traits }),
    );
  }

  /** A path of this file's as the plugin knows it. */
  path(written: string): string {
    return posix.join(this.base, written.replace(ROOT_VARIABLE, ".")).replace(/(?<=.)\/$/, "");
  }

  /** The same, if there is such a file. */
  file(written: string): string | undefined {
    const path = this.path(written);
    return this.out.plugin.tree.kindOf(path) === "file" ? path : undefined;
  }

  /** Makes an entry point of the first of `candidates` that exists. False if none does. */
  enter(label: string, node: ConfigNode, candidates: readonly string[]): boolean {
    const { out } = this;
    for (const path of candidates.map((candidate) => this.path(candidate))) {
      const kind = out.plugin.tree.kindOf(path);
      if (kind === "outside") out.gap(node.span, `${label} leaves the target`, "incomplete");
      else if (kind !== "file") continue;
      else if (this.reach) out.entry(label, node.span, this.reach, out.plugin.tree.realPath(path));
      else out.reference(path, node.span);
      return true;
    }
    return false;
  }

  #traits(): Traits {
    return this.reach ? { reach: this.reach } : {};
  }
}
