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
