import type { Span } from "../facts/source.ts";
import { appendTo } from "../multimap.ts";
import type { Reach } from "./result.ts";

const RANK: Record<Reach, number> = { dormant: 0, instructed: 1, automatic: 2 };

/** What leads to each file, and so whether it runs by itself, when told to, or never. */
export class ReachGraph {
  readonly #reach = new Map<string, Reach>();
  readonly #entries = new Set<string>();
  readonly #leads = new Map<string, number>();
  readonly #documents = new Set<string>();
  readonly #scripts = new Set<string>();
  readonly #references = new Map<string, { span: Span; path: string }[]>();

  /** Marks a file as prose: it is read by an agent, so nothing in it runs by merely being there. */
  addDocument(file: string): void {
    if (!this.#scripts.has(file)) this.#documents.add(file);
  }

  /** Marks a file as one that is run, though it may have been taken for a document. */
  addScript(file: string): void {
    this.#scripts.add(file);
    if (this.#documents.delete(file)) this.#spreadFrom(file);
  }

  addEntry(file: string, reach: Reach): void {
    this.#entries.add(file);
    this.raise(file, reach);
    this.#spreadFrom(file);
  }

  addReference(span: Span, path: string): void {
    const { file } = span.source;
    appendTo(this.#references, file, { span, path });
    this.raise(path, this.of(span));
  }

  /** Gives a file at least this reach, and all that it leads to. */
  raise(file: string, reach: Reach): void {
    this.#leads.set(file, this.leadsTo(file) + 1);
    if (this.#lift(file, reach)) this.#spreadFrom(file);
  }

  /** How many entry points, references and unresolved loads lead straight to a file. */
  leadsTo(file: string): number {
    return this.#leads.get(file) ?? 0;
  }

  of({ source: { file, traits } }: Span): Reach {
    const ofFile = this.#reach.get(file) ?? "dormant";
    const isDocument = this.#documents.has(file);
    // A command that runs on load does so in a skill or a command, not in a page that they link to.
    if (traits.reach && (!isDocument || this.#entries.has(file))) return traits.reach;
    const isRead = isDocument || traits.inProse || traits.onRequest || traits.role !== undefined;
    return isRead && ofFile === "automatic" ? "instructed" : ofFile;
  }

  #lift(file: string, reach: Reach): boolean {
    if (RANK[reach] <= RANK[this.#reach.get(file) ?? "dormant"]) return false;
    this.#reach.set(file, reach);
    return true;
  }

  #spreadFrom(start: string): void {
    const pending = [start];
    for (let file = pending.pop(); file !== undefined; file = pending.pop()) {
      for (const { span, path } of this.#references.get(file) ?? []) {
        if (this.#lift(path, this.of(span))) pending.push(path);
      }
    }
  }
}
