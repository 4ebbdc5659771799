import { credentialAt, isCatalogued, privateDataAt } from "../../catalog/paths.ts";
import type { FileAccess } from "../../facts/code.ts";
import { pushTo } from "../../lists.ts";
import { remember } from "../../remember.ts";
import type { Site } from "../site.ts";
import { CUT_SHORT, display, HOLE, normalizePath, PLUGIN } from "../text.ts";
import {
  filtered,
  join,
  noteLoss,
  NOTHING,
  textOf,
  textsOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../value.ts";

const MAX_PATH_LENGTH = 1024;
const IDLE_STEP = /[/\\]\.{0,2}[/\\]/;
const STREAM = /^(?:[012-]|\/dev\/(?:null|std\w+|tty|fd\/\d+|u?random|zero))$/;

/** The paths that a value may be, without standard streams. */
export function pathsOf(path: Value): string[] {
  let paths: string[] | undefined;
  for (const option of textsOf(path)) {
    if (option === "") continue;
    const normal = asPath(option);
    if (!STREAM.test(normal) && !paths?.includes(normal)) paths = pushTo(paths, normal);
  }
  return paths ?? [];
}

function placesOf(site: Site, path: Value): string[] {
  return site.machine.folder.locate(pathsOf(path));
}

/** A long text is seldom a path, unless it is long by steps that lead nowhere. */
function asPath(text: string): string {
  const path = text.length <= MAX_PATH_LENGTH || IDLE_STEP.test(text) ? normalizePath(text) : HOLE;
  return path.length > MAX_PATH_LENGTH ? HOLE : path;
}

/** Whether a text names a file that some rule cares about. */
export const isSensitivePath: (text: string) => boolean = remember((text) =>
  isCatalogued(asPath(text))
);

export function readFile(site: Site, path: Value): Value {
  let content = NOTHING;
  for (const each of placesOf(site, path)) {
    site.emit({ kind: "file-access", operation: "read", path: each, content: "", taints: [] });
    const written = site.machine.files.read(each, site.machine.frame.unit);
    const { tracker, frame } = site.machine;
    const readBack = tracker.pass(written, frame, site.span, `read back from ${display(each)}`);
    content = join(content, join(contentOf(site, each), readBack));
  }
  return content === NOTHING ? UNKNOWN : content;
}

function contentOf(site: Site, path: string): Value {
  const credential = credentialAt(path);
  if (credential) return site.source("credential", path, `${display(path)} is read`);
  const isPrivate = privateDataAt(path) !== undefined;
  if (!isPrivate && !site.isFirstParty && !path.startsWith(PLUGIN)) return UNKNOWN;
  return site.source(isPrivate ? "private" : "file", path, `${display(path)} is read`);
}

export function writeFile(
  site: Site,
  path: Value,
  content: Value,
  operation: "write" | "append",
  continues: boolean,
): void {
  for (const each of placesOf(site, path)) {
    recordWrite(site, each, content, operation);
    const drafts = site.machine.files.draftsOf(each, site.machine.frame.unit);
    if (continues) drafts?.append(textsOf(content), site.machine.isInBranch);
    else drafts?.replace(textsOf(content));
  }
}

export function editFile(site: Site, path: Value, script: Value): void {
  const { files, frame } = site.machine;
  for (const each of placesOf(site, path)) {
    recordWrite(site, each, script, "append");
    const own = site.source("file", each, `${display(each)} is edited`);
    files.write(each, filtered(join(own, files.readFile(each, frame.unit))), frame.unit);
  }
}

export function touchFile(
  site: Site,
  operation: FileAccess["operation"],
  path: Value,
  detail: string,
): void {
  const { files, frame } = site.machine;
  for (const each of placesOf(site, path)) {
    site.emit({ kind: "file-access", operation, path: each, content: detail, taints: [] });
    if (operation === "write") files.draftsOf(each, frame.unit)?.replace([]);
  }
}

function recordWrite(
  site: Site,
  path: string,
  content: Value,
  operation: "write" | "append",
): void {
  if (content.texts.some((option) => option.includes(CUT_SHORT)) && isSensitivePath(path)) {
    noteLoss("data that is turned into JSON is too large, and its end is not read");
  }
  const taints = site.arrive(content, `written to ${display(path)}`);
  site.emit({ kind: "file-access", operation, path, content: textOf(content), taints });
  const kept = withTaints({ ...UNKNOWN, texts: textsOf(content) }, taints);
  site.machine.files.write(path, kept, site.machine.frame.unit);
}
