import type { Source, Span, Traits } from "../../facts/source.ts";

/** A value of a configuration file with its place. Looking into the wrong shape finds nothing. */
export class ConfigNode {
  /** The key that holds it; empty for the top and for the items of a list. */
  readonly key: string;
  /** The value itself if it is a scalar, and otherwise the key or the opening. */
  readonly span: Span;
  readonly scalar: string | number | boolean | undefined;
  readonly fields = new Map<string, ConfigNode>();
  readonly items: ConfigNode[] = [];

  constructor(key: string, span: Span, scalar?: unknown) {
    this.key = key;
    this.span = span;
    const isScalar = ["string", "number", "boolean"].includes(typeof scalar);
    this.scalar = isScalar ? scalar as string | number | boolean : undefined;
  }

  /** A scalar as text, and otherwise empty. */
  get text(): string {
    return this.scalar === undefined ? "" : String(this.scalar);
  }

  /** The field at a path of keys. */
  get(...keys: string[]): ConfigNode | undefined {
    return keys.reduce<ConfigNode | undefined>((node, key) => node?.fields.get(key), this);
  }

  /** Those of the given fields that are there. */
  pick(...keys: readonly string[]): ConfigNode[] {
    return keys.flatMap((key) => this.fields.get(key) ?? []);
  }

  /** The items of a list, or else the value alone: people write one where a list belongs. */
  list(): ConfigNode[] {
    return this.items.length > 0 ? this.items : [this];
  }

  /** A scalar, or the scalars of a list. */
  strings(): ConfigNode[] {
    return this.list().filter((node) => node.text !== "");
  }

  children(): ConfigNode[] {
    return [...this.fields.values(), ...this.items];
  }

  /** This value and all within it, outermost first. */
  *descendants(): Generator<ConfigNode> {
    const queue: ConfigNode[] = [this];
    for (const node of queue) {
      yield node;
      for (const child of node.children()) queue.push(child);
    }
  }

  /** Text that this value stands for, as a source of its own. */
  embed(text: string, traits?: Traits): Source {
    return this.span.source.embed(text, this.span.start, this.span.end, traits);
  }
}

/** The children of a value that may be missing. */
export function childrenOf(node: ConfigNode | undefined): ConfigNode[] {
  return node?.children() ?? [];
}

/** The scalars of a value that may be missing. */
export function scalarsOf(node: ConfigNode | undefined): ConfigNode[] {
  return node?.strings() ?? [];
}
