import { posix } from "node:path";
import type { Skipped } from "../../scan/result.ts";
import { type Limits, overLimit } from "../limits.ts";
import { baseName } from "../paths.ts";

/** One thing that an archive holds. */
export type Member =
  | { type: "file"; size: number; read(): Uint8Array }
  | { type: "link"; destination: string }
  | { type: "folder"; names: Set<string> }
  | { type: "special" };

/** Something in an archive that was not unpacked. An empty `member` is the archive itself. */
interface Fault {
  member: string;
  reason: string;
  cause?: Skipped["cause"];
  /** The name that would be written outside the archive's folder. */
  escapesTo?: string;
}

/** What one plugin may still unpack, across all its archives. */
export interface Allowance {
  readonly limits: Limits;
  bytes: number;
  members: number;
}

export function fullAllowance(limits: Limits): Allowance {
  return { limits, bytes: limits.unpackedBytes, members: limits.files };
}

/** No file system takes a longer path, and each level of one costs us a folder. */
const LONGEST_NAME = 4096;

/** An archive in memory. Nothing in it is ever written to disk. */
export class Archive {
  /** By normalised name. The archive's own top is the empty name. */
  readonly members = new Map<string, Member>([["", { type: "folder", names: new Set() }]]);
  readonly faults: Fault[] = [];
  readonly allowance: Allowance;

  constructor(allowance: Allowance) {
    this.allowance = allowance;
  }

  /** Counts a member of this size. False, with a fault, once a limit is passed. */
  charge(size: number): boolean {
    const { allowance } = this;
    allowance.bytes -= size;
    allowance.members--;
    if (allowance.bytes >= 0 && allowance.members >= 0) return true;
    const reason = overLimit(allowance.bytes < 0 ? "unpackedBytes" : "files", allowance.limits);
    this.faults.push({ member: "", reason, cause: "limit" });
    return false;
  }

  add(rawName: string, member: Member): void {
    const name = this.#admit(rawName);
    if (name === undefined) return;
    const earlier = this.members.get(name);
    if (earlier?.type === "folder" && member.type === "folder") return;
    if (earlier || !this.#enter(name)) {
      this.refuse(rawName, "the archive holds two things of this name, and unpackers differ");
    } else this.members.set(name, member);
  }

  addFolder(rawName: string): void {
    this.add(rawName, { type: "folder", names: new Set() });
  }

  refuse(rawName: string, reason: string, cause?: Skipped["cause"]): void {
    const member = this.#admit(rawName);
    if (member !== undefined) this.faults.push({ member, reason, cause });
  }

  #admit(rawName: string): string | undefined {
    if (rawName.length > LONGEST_NAME) {
      this.faults.push({ member: "", reason: "a member's name is too long to unpack" });
      return undefined;
    }
    const name = normalizeName(rawName);
    if (!/^(?:\/|\.\.(?:\/|$)|[a-z]:)/i.test(name)) return name;
    const reason = `the member ${rawName} names a path outside the archive`;
    this.faults.push({ member: "", reason, escapesTo: rawName });
    return undefined;
  }

  /** Lists `name` in its folder, making folders on the way. False if a file or link is in it. */
  #enter(name: string): boolean {
    const missing: string[] = [name];
    let above = parentOf(name);
    for (; !this.members.has(above); above = parentOf(above)) missing.push(above);
    let folder = this.members.get(above);
    if (folder?.type !== "folder") return false;
    this.allowance.members -= missing.length - 1;
    for (const path of missing.reverse()) {
      folder.names.add(baseName(path));
      folder = { type: "folder", names: new Set() };
      this.members.set(path, folder);
    }
    return true;
  }
}

/** Unpackers on Windows take a backslash as a separator, so we do too. */
export function normalizeName(rawName: string): string {
  const name = posix.normalize(rawName.replaceAll("\\", "/")).replace(/\/$/, "");
  return name === "." ? "" : name;
}

function parentOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf("/")));
}
