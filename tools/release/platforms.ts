import { Buffer } from "node:buffer";
import { BuildError } from "../build/project.ts";

export interface Platform {
  /** As `deno compile` names it. */
  target: string;
  os: "linux" | "macos";
  cpu: "x86_64" | "aarch64";
  /** The magic number and processor field of its executables, each as offset and hex. */
  header: [number, string][];
}

const ELF: [number, string] = [0, "7f454c46"];
const MACH_O: [number, string] = [0, "cffaedfe"];

export const PLATFORMS: readonly Platform[] = [
  { target: "x86_64-unknown-linux-gnu", os: "linux", cpu: "x86_64", header: [ELF, [18, "3e00"]] },
  { target: "aarch64-unknown-linux-gnu", os: "linux", cpu: "aarch64", header: [ELF, [18, "b700"]] },
  { target: "x86_64-apple-darwin", os: "macos", cpu: "x86_64", header: [MACH_O, [4, "07000001"]] },
  {
    target: "aarch64-apple-darwin",
    os: "macos",
    cpu: "aarch64",
    header: [MACH_O, [4, "0c000001"]],
  },
];

export function localPlatform(): Platform {
  const platform = PLATFORMS.find(({ target }) => target === Deno.build.target);
  if (platform) return platform;
  throw new BuildError(`There is no archive for ${Deno.build.target}. Use Linux or macOS.`);
}

/** The one check that a binary for another machine can get here. */
export function checkHeader(binary: Uint8Array, { header, target }: Platform): void {
  const isAt = ([offset, hex]: [number, string]): boolean =>
    Buffer.from(hex, "hex").equals(binary.subarray(offset, offset + hex.length / 2));
  if (!header.every(isAt)) throw new BuildError(`The binary is not an executable for ${target}.`);
}
