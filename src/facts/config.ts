import type { Source, Span } from "./source.ts";

/** A tool that is approved in advance, as in `Bash(make *)`. */
export interface AllowedTool {
  kind: "allowed-tool";
  span: Span;
  tool: string;
  /** What is in the parentheses; undefined if there are none. */
  pattern: string | undefined;
  /** A skill's approval lasts while it runs; one in settings holds for every session. */
  scope: "skill" | "settings";
}

/** One value in an agent's settings. A list gives a fact for each item. */
interface Setting {
  kind: "setting";
  span: Span;
  /** With dots, as in `permissions.defaultMode`. */
  key: string;
  value: string;
}

/** A variable that configuration sets for the agent itself, or for one server. */
interface ConfiguredVariable {
  kind: "configured-variable";
  span: Span;
  name: string;
  value: string;
  scope: "agent" | "server";
}

/** A command that the host starts as an MCP server. Its own facts lie in `command`. */
interface LocalServer {
  kind: "local-server";
  span: Span;
  name: string;
  command: Source;
}

/** A remote server or HTTP hook that the host talks to for the plugin. */
export interface Endpoint {
  kind: "endpoint";
  span: Span;
  /** For messages: `MCP server db`. */
  label: string;
  role: "server" | "hook";
  url: string;
  host: string | undefined;
  /** The environment variables that the host puts into the address or the headers. */
  variables: readonly string[];
}

/** Something is installed from an address, and not by name from the default registry. */
interface PackageSource {
  kind: "package-source";
  span: Span;
  /** Empty for a registry. */
  name: string;
  via: "git" | "url" | "registry" | "download";
  address: string;
  /** A commit or a digest fixes what arrives. */
  pinned: boolean;
}

/** A package that installing the plugin brings in. */
interface NamedDependency {
  kind: "named-dependency";
  span: Span;
  name: string;
}

/** A command that runs when the plugin is installed. */
interface InstallScript {
  kind: "install-script";
  span: Span;
  /** For messages: `postinstall script`. */
  label: string;
  command: string;
}

export type ConfigFact =
  | AllowedTool
  | Setting
  | ConfiguredVariable
  | LocalServer
  | Endpoint
  | PackageSource
  | NamedDependency
  | InstallScript;
