const MEGABYTE = 1024 * 1024;

/** How much of one plugin is read. Past a limit the result is incomplete. */
export interface Limits {
  fileBytes: number;
  files: number;
  totalBytes: number;
  archiveDepth: number;
  unpackedBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  fileBytes: 32 * MEGABYTE,
  files: 200_000,
  totalBytes: 2048 * MEGABYTE,
  archiveDepth: 3,
  unpackedBytes: 1024 * MEGABYTE,
};

/** The limits in force, given those that the operator set. */
export function resolveLimits(limits: Partial<Limits> = {}): Limits {
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
}

/** Names a limit that was passed, as a reason in the coverage list. */
export function overLimit(limit: keyof Limits, limits: Limits): string {
  const value = limits[limit];
  const size = value % MEGABYTE === 0 ? `${value / MEGABYTE} MB` : `${value} bytes`;
  const amounts: Record<keyof Limits, string> = {
    fileBytes: `${size} a file`,
    files: `${value} files a plugin`,
    totalBytes: `${size} a plugin`,
    archiveDepth: `${value} nested archives`,
    unpackedBytes: `${size} unpacked`,
  };
  return `over the limit of ${amounts[limit]}`;
}

/** A longer name of a plugin is cut. */
export const LONGEST_ID = 128;
