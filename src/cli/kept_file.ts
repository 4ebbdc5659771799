import { attempt } from "../attempt.ts";
import { writeAll } from "./output.ts";
import { openOutput, OutputFile } from "./output_file.ts";

const SPACE = 0x20;

/**
 * A JSON output whose old content must outlive a write that fails. By then a scan has given up the
 * right to make or rename files, so it cannot write a draft beside it.
 */
export class KeptFile extends OutputFile {
  /** Writes in place, which a file opened for appending cannot. Absent for a pipe or device. */
  readonly #editor: Deno.FsFile | undefined;

  constructor(path: string) {
    super(path);
    if (Deno.statSync(path).isFile) this.#editor = openOutput(path, { write: true });
  }

  get isFilled(): boolean {
    return (this.#editor?.statSync().size ?? 0) > 0;
  }

  /** Makes `text` the content. If that fails the file is left as it was. */
  override replace(text: string): void {
    const editor = this.#editor;
    if (!editor) return super.replace(text);
    const writeFromStart = (bytes: Uint8Array): void => {
      editor.seekSync(0, Deno.SeekMode.Start);
      writeAll(editor, bytes, this.path);
    };
    const before = Deno.readFileSync(this.path);
    const after = new TextEncoder().encode(text);
    // Spaces at the end keep either text valid, and claim the room before anything is overwritten.
    const padded = new Uint8Array(Math.max(before.length + 1, after.length)).fill(SPACE);
    padded.set(after);
    this.append(" ".repeat(padded.length - before.length));
    try {
      writeFromStart(padded);
    } catch (error) {
      attempt(() => writeFromStart(before));
      this.cut(before.length);
      throw error;
    }
    this.cut(after.length);
  }
}
