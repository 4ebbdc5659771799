import { join } from "node:path";
import type { Access } from "../../manifest/permissions.ts";
import type { Refusal } from "../allowance.ts";
import { receiveJson, send } from "../sandbox/bridge.ts";
import type { WorkingFolders } from "./working_folders.ts";

/** One of Deno's permission checks. */
interface Question {
  id: number;
  pid: number;
  permission: string;
  /** Null asks for the whole permission. */
  value: string | null;
}

/** Decides for the broker. To refuse, it throws: the question then gets no answer at all. */
export interface Judge {
  /** A variable is looked up or set. With no name, all of them are listed. */
  variable(name: string | undefined): void;
  access(access: Access): void | Promise<void>;
  /** Something that no manifest can declare. */
  forbidden(refusal: Refusal): void;
}

export interface BrokerOptions {
  judge: Judge;
  workingFolders: WorkingFolders;
  /** The folder that Deno's own temporary files go to. */
  tmp: string;
}

/** Answers one Deno process until it ends. */
export async function serveBroker(connection: Deno.Conn, options: BrokerOptions): Promise<void> {
  for await (const question of receiveJson<Question>(connection)) {
    const result = await answer(question, options);
    await send(connection, `${JSON.stringify({ id: question.id, result })}\n`);
  }
  connection.close();
}

async function answer(question: Question, options: BrokerOptions): Promise<"allow" | "deny"> {
  const { permission, value, pid } = question;
  const { judge, workingFolders, tmp } = options;
  if (permission === "sys") return "allow";
  // Allowing this would allow every program. Once it is denied, Deno asks again with the name.
  if (permission === "run" && value === null) return "deny";

  if (permission === "env") judge.variable(value ?? undefined);
  else if (value !== null && (permission === "read" || permission === "write")) {
    const path = value === "<TMP>" ? join(tmp, "*") : value;
    for (const located of workingFolders.locate(path, permission, pid)) {
      await judge.access({ kind: "fs", mode: permission, value: located });
    }
  } else if (value !== null && (permission === "net" || permission === "run")) {
    await judge.access({ kind: permission, value });
  } else judge.forbidden({ ...describeForbidden(question), grantable: false });
  return "allow";
}

function describeForbidden({ permission, value }: Question): Omit<Refusal, "grantable"> {
  const resource = value ?? "*";
  switch (permission) {
    case "read":
    case "write":
      return {
        access: { kind: "fs", mode: permission, value: "*" },
        reason: "is what a new symbolic link needs, and only --engine os can confine that",
      };
    case "ffi":
      return {
        access: { kind: "run", value: resource },
        reason: "is native code, and only --engine os can confine that",
      };
    case "net":
    case "import":
      return { access: { kind: "net", value: resource }, reason: `is an unchecked ${permission}` };
    default:
      return { access: { kind: "run", value: permission }, reason: "is an unknown permission" };
  }
}
