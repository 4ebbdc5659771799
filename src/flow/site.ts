import type { Language } from "../extract/extraction.ts";
import type { Channel, CodeFact, EnvWrite, FileAccess } from "../facts/code.ts";
import type { Span } from "../facts/source.ts";
import { invoke } from "./calls.ts";
import { copyOf, type CopyOptions } from "./copies.ts";
import type { Arguments } from "./dialect.ts";
import type { Effects, Encoding, Tool } from "./effects.ts";
import { decode, decodeCharacters } from "./effects/decoding.ts";
import * as environment from "./effects/environment.ts";
import * as execution from "./effects/execution.ts";
import * as files from "./effects/files.ts";
import { request } from "./effects/network.ts";
import { describe, registerTool } from "./effects/tools.ts";
import { type Frame, isHandWritten } from "./frame.ts";
import type { Machine } from "./machine.ts";
import { writeMember } from "./member_writes.ts";
import { asPartial, readElement, readField, readMember } from "./members.ts";
import { mergedFieldsOf } from "./merges.ts";
import { importModule } from "./modules.ts";
import type { OriginKind, Taint } from "./taint.ts";
import { PLUGIN } from "./text.ts";
import {
  carriedBy,
  derive,
  ENVIRONMENT,
  isEnvironment,
  NOTHING,
  text,
  UNKNOWN,
  type Value,
  withTaints,
} from "./value.ts";

/** The effects of one place in the code. The larger ones live in `effects/`. */
export class Site implements Effects {
  readonly machine: Machine;
  readonly span: Span;
  /** The API that is taken to be called here is one of many that the callee may be. */
  readonly isGuess: boolean;
  readonly #frame: Frame;

  constructor(machine: Machine, span: Span, isGuess = false) {
    this.isGuess = isGuess;
    this.machine = machine;
    this.span = span;
    this.#frame = machine.frame;
  }

  get ownPath(): string {
    return `${PLUGIN}/${this.span.source.file}`;
  }

  get isFirstParty(): boolean {
    return this.machine.packages.ownerOf(this.span.source.file) === undefined;
  }

  get isHandWritten(): boolean {
    return isHandWritten(this.machine.frame.unit);
  }

  spells(text: string): boolean {
    return this.span.source.text.includes(text);
  }

  emit(details: Parameters<Effects["emit"]>[0]): void {
    const { log, packages, called } = this.machine;
    const dependency = packages.ownerOf(this.span.source.file);
    const fact = Object.assign(details, { span: this.span }) as CodeFact;
    log.add({ fact, dependency, called: called || !dependency });
  }

  source(kind: OriginKind, name: string, note: string): Value {
    const { tracker, packages } = this.machine;
    const library = packages.ownerOf(this.span.source.file)?.name;
    return withTaints(UNKNOWN, [tracker.start(kind, name, this.span, note, library)]);
  }

  /** All that a value carries, with this place as the last step. */
  arrive(value: Value, note: string): Taint[] {
    const { tracker, frame } = this.machine;
    return carriedBy(value).map((taint) => tracker.arrive(taint, frame, this.span, note));
  }

  readVariable(name: Value): Value {
    return environment.readVariable(this, name);
  }

  readVariableNames(): Value {
    return environment.readVariableNames(this);
  }

  environment(): Value {
    const whole = this.source("environment", "", "the whole environment is read");
    return { ...whole, names: [ENVIRONMENT] };
  }

  readEnvironment(): Value {
    this.emit({ kind: "env-read", name: "*" });
    return withTaints(UNKNOWN, this.environment().taints);
  }

  writeVariable(name: Value, value: Value, scope: EnvWrite["scope"]): void {
    environment.writeVariable(this, name, value, scope);
  }

  writeVariables(mapping: Value, scope: EnvWrite["scope"]): void {
    for (const [name, value] of mergedFieldsOf(mapping)) {
      this.writeVariable(text(name), value, scope);
    }
  }

  readFile(path: Value): Value {
    return files.readFile(this, path);
  }

  writeFile(
    path: Value,
    content: Value,
    operation: "write" | "append" = "write",
    continues: boolean = operation === "append",
  ): void {
    files.writeFile(this, path, content, operation, continues);
  }

  editFile(path: Value, script: Value): void {
    files.editFile(this, path, script);
  }

  touchFile(operation: FileAccess["operation"], path: Value, detail = ""): void {
    files.touchFile(this, operation, path, detail);
  }

  changeFolder(folder: Value): void {
    if (this.isHandWritten) this.machine.folder.enter(folder);
  }

  inFolder(folder: Value, start: () => Value): Value {
    return this.machine.folder.inChild(() => {
      if (folder !== NOTHING) this.changeFolder(folder);
      return start();
    });
  }

  makeAbsolute(path: Value): Value {
    this.machine.folder.noteResolved(path);
    return path;
  }

  request(address: Value, sent: readonly Value[] = [], channel: Channel = "http"): Value {
    return request(this, address, sent, channel);
  }

  launch(argv: readonly Value[], input: Value = NOTHING, directory?: Value): Value {
    return execution.launch(this, argv, input, directory);
  }

  evaluate(...[language, code, runner, extra = {}]: Parameters<Effects["evaluate"]>): Value {
    return execution.evaluate(this, language, code, runner, extra);
  }

  runModule(name: string, runner: string): void {
    execution.runModule(this, name, runner);
  }

  runFile(path: Value, runner: string, language?: Language): void {
    execution.runFile(this, path, runner, language);
  }

  /** Reports a module that is loaded, if the plugin wrote it first. */
  runWritten(path: string, runner: string): void {
    execution.runWritten(this, path, runner, this.machine.frame.unit.dialect.language);
  }

  load(specifier: Value, style: "import" | "require"): Value {
    return importModule(this.machine, specifier, style, this.span);
  }

  decode(value: Value, encoding: Encoding): Value {
    return decode(this, value, encoding);
  }

  decodeCharacters(codes: Value): Value {
    return decodeCharacters(this, codes);
  }

  encode(value: Value, encoding: string): Value {
    if (isEnvironment(value)) this.emit({ kind: "env-read", name: "*" });
    const { tracker, frame } = this.machine;
    const note = `encoded (${encoding}), still recoverable`;
    return tracker.pass(derive(value), frame, this.span, note, true);
  }

  pick(value: Value): Value {
    return value.taints.length === 0 ? value : withTaints(value, value.taints.map(asPartial));
  }

  invoke(
    callee: Value,
    args: readonly Value[],
    receiver: Value = NOTHING,
    named?: ReadonlyMap<string, Value>,
  ): Value {
    return this.machine.runAsTask(() => this.#callFromHere(callee, { args, named, receiver }));
  }

  invokeOnRequest(handler: Value, subcommand: string): void {
    const { deferred, requests, host } = this.machine;
    const waits = host.waitsToBeTyped(subcommand);
    deferred.unshift(() => {
      requests.during(waits, () => this.invoke(handler, [UNKNOWN, UNKNOWN, UNKNOWN]));
    });
  }

  enterSubcommand(subcommand: string | undefined): void {
    const { requests, host } = this.machine;
    requests.enterBranch(subcommand !== undefined && host.waitsToBeTyped(subcommand));
  }

  leaveSubcommand(): void {
    this.machine.requests.leaveBranch();
  }

  defineGetter(object: Value, key: string, getter: Value): void {
    for (const owner of object.objects) {
      owner.cell(key).getter = () => this.#callFromHere(getter, { args: [], receiver: NOTHING });
    }
  }

  /** A callback may run long after this place did, but still belongs to its frame. */
  #callFromHere(callee: Value, call: Arguments): Value {
    const { machine } = this;
    const current = machine.frame;
    machine.frame = this.#frame;
    const result = invoke(machine, callee, call, this.span, "a callback");
    machine.frame = current;
    return result;
  }

  get globals(): Value {
    return this.machine.globals;
  }

  member(object: Value, key: string | Value): Value {
    return typeof key === "string"
      ? readField(this.machine, object, key, this.span)
      : readMember(this.machine, object, key, this.span);
  }

  store(object: Value, key: string | Value | undefined, value: Value): void {
    writeMember(this.machine, object, typeof key === "string" ? text(key) : key, value, this.span);
  }

  copy(value: Value, options: CopyOptions = {}): Value {
    return this.isHandWritten ? copyOf(this.machine, value, options) : value;
  }

  element(collection: Value): Value {
    return readElement(this.machine, collection, this.span);
  }

  registerTool(tool: Tool): void {
    registerTool(this, tool);
  }

  describe(description: Value): void {
    describe(this, description);
  }

  unread(reason: string): void {
    this.machine.host.out.gap(this.span, reason, "partial");
  }
}
