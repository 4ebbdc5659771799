import { Buffer } from "node:buffer";
import { describeCause } from "../errors.ts";
import { replaceFile } from "../replace_file.ts";
import { sha256Hex } from "../sha256.ts";
import { decodeText } from "../text/decode.ts";
import { LedgerError } from "./errors.ts";
import { LEDGER_MARK, type SealKey, signDocument, verifyDocument } from "./key.ts";

// A ledger is a header of fixed width, then one record a line. The header holds the records' length
// and a tag over their hash. A writer appends a record, then rewrites the header in one small
// write: whenever it dies, the header describes whole records, and at most one line lies past them.

const HEADER = new RegExp(`^${LEDGER_MARK} 1 ([0-9a-f]{16}) (\\d{15}) ([0-9a-f]{64})\n$`);
const HEADER_BYTES = `${LEDGER_MARK} 1 `.length + 17 + 16 + 65;
const UNFINISHED_RECORD = /^(?:\[(?:"[^\n]*\n?)?)?$/;

/** How far the records have been authenticated. */
export interface Position {
  length: number;
  /** Chains every record so far. */
  digest: string;
}

const START: Position = { length: 0, digest: "" };

/** The whole text of a ledger that holds `records`. */
export function formatLedger(key: SealKey, records: readonly string[]): Uint8Array {
  const body = Buffer.from(records.map((record) => `${record}\n`).join(""));
  return Buffer.concat([formatHeader(key, records.reduce(advance, START)), body]);
}

/** A ledger's bytes, under a lock that the system releases even if this process is killed. */
export class LedgerFile {
  private constructor(
    private readonly path: string,
    private readonly key: SealKey,
    private readonly file: Deno.FsFile,
  ) {}

  /** Waits until no other process holds the ledger. */
  static async lock(path: string, key: SealKey): Promise<LedgerFile> {
    for (;;) {
      let file: Deno.FsFile | undefined;
      try {
        file = openLedger(path);
        // Deno 1.41 has this only under --unstable-fs.
        await file.lock(true);
        // The holder that we waited for may have replaced the file.
        if (file.statSync().ino === Deno.statSync(path).ino) return new LedgerFile(path, key, file);
        file.close();
      } catch (cause) {
        file?.close();
        const isMissing = cause instanceof Deno.errors.NotFound;
        throw new LedgerError(path, isMissing ? "it is missing" : describeCause(cause), { cause });
      }
    }
  }

  /** Authenticates and gives the records past `known`, or all of them if the file was rewritten. */
  read(known?: Position): { records: string[]; position: Position; isWhole: boolean } {
    const header = this.bytesAt(0, HEADER_BYTES);
    const [, keyId, digits, tag] = HEADER.exec(header.toString()) ?? [];
    if (keyId === undefined) throw this.corrupt(describeConversion(header));
    const length = Number(digits);
    const spare = this.file.statSync().size - HEADER_BYTES - length;
    if (!(spare >= 0)) throw this.corrupt();
    if (keyId !== this.key.id) {
      throw new LedgerError(
        this.path,
        "it is another key's; if a rotation was cut short, rerun it",
      );
    }
    const tail = this.bytesAt(HEADER_BYTES + length, spare).toString();
    if (!UNFINISHED_RECORD.test(tail)) throw this.corrupt();

    for (const start of known && known.length <= length ? [known, START] : [START]) {
      const bytes = this.bytesAt(HEADER_BYTES + start.length, length - start.length);
      const records = bytes.toString().split("\n").slice(0, -1);
      const position = records.reduce(advance, start);
      const isAuthentic = position.length === length &&
        verifyDocument(this.key, "ledger", coveredParts(position), tag);
      if (isAuthentic) return { records, position, isWhole: start === START };
    }
    throw this.corrupt();
  }

  /** Adds a record after `position`, over whatever a killed writer left there. */
  append(position: Position, record: string): Position {
    const bytes = Buffer.from(`${record}\n`);
    const next = advance(position, record);
    try {
      this.file.truncateSync(HEADER_BYTES + position.length);
      this.writeAt(HEADER_BYTES + position.length, bytes);
      this.writeAt(0, formatHeader(this.key, next));
    } catch (cause) {
      throw new LedgerError(this.path, `it cannot be written (${describeCause(cause)})`, { cause });
    }
    return next;
  }

  /** Replaces every record. The lock does not cover the new file, so this must be the last act. */
  rewrite(records: readonly string[]): void {
    replaceFile(this.path, formatLedger(this.key, records));
  }

  unlock(): void {
    // A child that is being started shares the descriptor, so closing alone may not release it.
    this.file.unlockSync();
    this.file.close();
  }

  private corrupt(problem = "it is corrupt or was altered"): LedgerError {
    return new LedgerError(this.path, problem);
  }

  private bytesAt(offset: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    this.file.seekSync(offset, Deno.SeekMode.Start);
    for (let done = 0; done < length;) {
      const count = this.file.readSync(bytes.subarray(done));
      if (count === null) throw this.corrupt();
      done += count;
    }
    return bytes;
  }

  private writeAt(offset: number, bytes: Uint8Array): void {
    this.file.seekSync(offset, Deno.SeekMode.Start);
    for (let done = 0; done < bytes.length;) done += this.file.writeSync(bytes.subarray(done));
    this.file.syncDataSync();
  }
}

function openLedger(path: string): Deno.FsFile {
  if (!Deno.statSync(path).isFile) throw new Error("it is not a regular file");
  try {
    return Deno.openSync(path, { read: true, write: true });
  } catch {
    // Verifying works on a read-only ledger; a write to it fails with its own message.
    return Deno.openSync(path);
  }
}

/** What an editor or Git did to a ledger that starts with `header`, if that is why it is unfit. */
function describeConversion(header: Buffer): string | undefined {
  const text = header.toString();
  if (HEADER.test(text.replace(/\r$/, "\n"))) {
    return "its line ends were changed to CRLF, and must be changed back to LF";
  }
  if (!text.startsWith(LEDGER_MARK) && decodeText(header).startsWith(LEDGER_MARK)) {
    return "it was saved as UTF-16 or with a byte order mark, and must be plain UTF-8 again";
  }
  return undefined;
}

/** A running hash would do, but on Deno 1.41 a copy of a copied hash silently loses its input. */
function advance({ length, digest }: Position, record: string): Position {
  return {
    length: length + Buffer.byteLength(record) + 1,
    digest: sha256Hex(digest + record),
  };
}

function coveredParts({ length, digest }: Position): string[] {
  return ["1", String(length), digest];
}

function formatHeader(key: SealKey, position: Position): Uint8Array {
  const length = String(position.length).padStart(15, "0");
  const tag = signDocument(key, "ledger", coveredParts(position));
  return Buffer.from(`${LEDGER_MARK} 1 ${key.id} ${length} ${tag}\n`);
}
