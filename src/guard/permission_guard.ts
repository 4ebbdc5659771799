import { EventEmitter } from "node:events";
import { basename } from "node:path";
import process from "node:process";
import type { Access, Manifest } from "../manifest/permissions.ts";
import { Allowance, type Refusal, type Terms } from "./allowance.ts";
import type { SecurityEvent } from "./event_log.ts";
import { anchorPath } from "./paths.ts";
import { requireManifest } from "./terms.ts";
import { type PermissionViolationError, recordViolation } from "./violation.ts";

/** What a guard emits, with a {@link SecurityEvent}. */
export const VIOLATION_EVENT = "plugin:permission-violation";

export interface GuardOptions extends Omit<Terms, "manifest"> {
  /** The default is the plugin's own. */
  manifest?: Manifest;
  /** Its name in the log. The default is the manifest's name, or else the folder's. */
  pluginId?: string;
}

const DEFAULT_PORTS = new Map([["http:", 80], ["ws:", 80], ["https:", 443], ["wss:", 443]]);

/**
 * Holds one plugin to its manifest. The first violation is logged and emitted, and halts the
 * plugin: that check throws, and so does every later one. It binds only code that asks it.
 *
 * ```ts
 * const guard = new PermissionGuard({ folder: "./plugins/weather" });
 * guard.on("plugin:permission-violation", (event) => console.error(event.resource));
 * guard.checkNet("https://api.weather.example/today");
 * ```
 */
export class PermissionGuard extends EventEmitter<{ [VIOLATION_EVENT]: [SecurityEvent] }> {
  readonly pluginId: string;
  readonly allowance: Allowance;
  #violation: PermissionViolationError | undefined;

  /** @throws {ConfinementError} if the plugin has no sound manifest and none is given. */
  constructor(options: GuardOptions) {
    super();
    const manifest = options.manifest ?? requireManifest(options.folder);
    this.allowance = new Allowance({ ...options, manifest });
    this.pluginId = options.pluginId ?? (manifest.name || basename(this.allowance.folders.plugin));
  }

  /** What halted the plugin, if anything has. */
  get violation(): PermissionViolationError | undefined {
    return this.#violation;
  }

  /** Answers a question without halting or logging. */
  allows(access: Access): boolean {
    return !this.#violation && !this.allowance.refusal(access);
  }

  /** @throws {PermissionViolationError} unless the plugin may have this access. */
  check(access: Access): void {
    this.checkRunning();
    const refusal = this.allowance.refusal(access);
    if (refusal) this.halt(refusal);
  }

  /** @throws {PermissionViolationError} if the plugin is halted. */
  checkRunning(): void {
    if (this.#violation) throw this.#violation;
  }

  /** Gives a variable's value, if the plugin may read it. */
  readEnv(name: string): string | undefined {
    this.check({ kind: "env", value: name });
    return process.env[name];
  }

  /** Checks a URL, `host` or `host:port`. Check each redirect as well. */
  checkNet(target: string | URL): void {
    const text = String(target);
    const address = text.includes("://") ? text : `tcp://${text}`;
    if (!URL.canParse(address)) {
      const access: Access = { kind: "net", value: "an invalid address" };
      this.halt({ access, reason: "cannot be checked", grantable: false });
    }
    const { hostname, port, protocol } = new URL(address);
    const dialled = port || DEFAULT_PORTS.get(protocol);
    this.check({ kind: "net", value: dialled ? `${hostname}:${dialled}` : hostname });
  }

  /** Checks a path. A relative one starts from the current folder, as it does when opened. */
  checkFs(path: string, mode: "read" | "write"): void {
    this.check({ kind: "fs", mode, value: anchorPath(path, Deno.cwd()) });
  }

  /** Checks a program, by its name or path and without its arguments. */
  checkRun(program: string): void {
    this.check({ kind: "run", value: program });
  }

  checkHook(event: string): void {
    this.check({ kind: "hooks", value: event });
  }

  /** Halts the plugin for a refusal that the caller worked out. */
  halt(refusal: Refusal): never {
    this.checkRunning();
    const violation = recordViolation(this.pluginId, refusal, this.allowance.logFile);
    this.#violation = violation;
    try {
      this.emit(VIOLATION_EVENT, violation.event);
    } catch (listenerError) {
      violation.cause = listenerError;
    }
    throw violation;
  }

  /**
   * Wraps a tool's or a hook's function. `needs` says what a call will touch, from its arguments.
   * A call during which the plugin was halted fails, even if the plugin caught the error.
   */
  wrapCall<Args extends unknown[], Result>(
    call: (...args: Args) => Result,
    needs: (...args: Args) => Access[] = () => [],
  ): (...args: Args) => Result {
    const before = (args: Args): void => {
      this.checkRunning();
      for (const access of needs(...args)) this.check(access);
    };
    const after = <Value>(value: Value): Value => {
      this.checkRunning();
      return value;
    };
    return function (this: unknown, ...args: Args): Result {
      before(args);
      const result = call.apply(this, args);
      return result instanceof Promise ? result.then(after) as Result : after(result);
    };
  }

  /** Wraps a tool that has a `handler` (Ruflo) or an `execute` (OpenClaw). */
  wrapTool<Tool extends object>(tool: Tool, needs?: (...args: unknown[]) => Access[]): Tool {
    const wrap = (call: Method): Method => this.wrapCall(call, needs);
    return withMethods(tool, { handler: wrap, execute: wrap });
  }

  /** Checks a hook as it is registered, and gives the handler to register. */
  wrapHook<Args extends unknown[], Result>(
    event: string,
    handler: (...args: Args) => Result,
  ): (...args: Args) => Result {
    this.checkHook(event);
    return this.wrapCall(handler);
  }

  /** Wraps a Ruflo plugin, so that all it gives from `registerMCPTools` and `registerHooks` is. */
  wrapPlugin<Plugin extends object>(plugin: Plugin): Plugin {
    const eachOf = (wrap: (item: { event: string }) => object) => (list: Method): Method => {
      const wrapAll = (items: unknown): unknown =>
        items instanceof Promise ? items.then(wrapAll) : (items as { event: string }[]).map(wrap);
      return this.wrapCall((...args) => wrapAll(list(...args)));
    };
    return withMethods(plugin, {
      initialize: (initialize) => this.wrapCall(initialize),
      registerMCPTools: eachOf((tool) => this.wrapTool(tool)),
      registerHooks: eachOf((hook) => {
        this.checkHook(hook.event);
        return this.wrapTool(hook);
      }),
    });
  }

  /** Wraps the `api` that an OpenClaw host hands to a plugin's `register`. */
  wrapHostApi<Api extends object>(api: Api): Api {
    const hook = (register: Method): Method => (event, handler, ...rest) => {
      for (const name of [event].flat()) this.checkHook(String(name));
      return register(event, this.wrapCall(handler as Method), ...rest);
    };
    const guarded = (tool: unknown): unknown => {
      if (typeof tool === "function") return (...args: unknown[]) => guarded(tool(...args));
      return Array.isArray(tool) ? tool.map(guarded) : tool && this.wrapTool(tool);
    };
    return withMethods(api, {
      on: hook,
      registerHook: hook,
      registerTool: (register) =>
        this.wrapCall((tool, ...rest) => register(guarded(tool), ...rest)),
    });
  }
}

type Method = (...args: unknown[]) => unknown;

/** A live view of `target` with some methods wrapped. Private fields and frozen objects work. */
function withMethods<Target extends object>(
  target: Target,
  wrappers: Record<string, (method: Method) => Method>,
): Target {
  const read = (key: PropertyKey): unknown => {
    const value = Reflect.get(target, key);
    if (typeof value !== "function") return value;
    const bound: Method = value.bind(target);
    return Object.hasOwn(wrappers, key) ? wrappers[key as string](bound) : bound;
  };
  return new Proxy(Object.create(Object.getPrototypeOf(target)), {
    get: (_, key) => read(key),
    set: (_, key, value) => Reflect.set(target, key, value),
    has: (_, key) => key in target,
    ownKeys: () => Object.keys(target),
    getOwnPropertyDescriptor: (_, key) =>
      Object.hasOwn(target, key)
        ? { value: read(key), enumerable: true, configurable: true, writable: true }
        : undefined,
  });
}
