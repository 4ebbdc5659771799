import { describeCause } from "../../errors.ts";
import { type Allowance, Archive } from "./archive.ts";
import { archiveFormat } from "./format.ts";

/** Opens the archive called `name` in memory. What cannot be unpacked is among its faults. */
export async function unpack(
  bytes: Uint8Array,
  name: string,
  allowance: Allowance,
): Promise<Archive> {
  const archive = new Archive(allowance);
  const format = archiveFormat(bytes, name);
  try {
    if (format === "zip") (await import("./zip.ts")).readZip(bytes, archive);
    else if (format === "tar") await (await import("./tar.ts")).readTar(bytes, archive);
    else if (format === "gzip") {
      await (await import("./tar.ts")).readGzip(bytes, name.replace(/\.gz$/i, ""), archive);
    } else archive.refuse("", `${format} archives cannot be unpacked: repack it as zip or tar`);
  } catch (error) {
    const cause = error instanceof RangeError ? "it is cut short" : describeCause(error);
    archive.refuse("", `damaged ${format} archive: ${cause}`);
  }
  return archive;
}
