/** How the terminal report is laid out. */
export interface TerminalStyle {
  color: boolean;
  /** The columns of the terminal. Without one, as in a pipe, no message is cut or wrapped. */
  width?: number;
  /** Show everything in full, however long the report gets. */
  verbose?: boolean;
}

/** Who installed a target of `--installed`, and for whom. */
export interface Installation {
  agent: string;
  scope: string;
}

/** Where a target lies, for the formats that point into a repository. */
export interface TargetPlace {
  /** Relative to the folder that the scan ran in, with forward slashes. */
  path: string;
  kind: "folder" | "file" | "archive";
}

/** What a format may know beyond the results. */
export interface ReportContext extends TerminalStyle {
  /** By target. */
  installations?: ReadonlyMap<string, Installation>;
  placeOfTarget?: (target: string) => TargetPlace;
}
