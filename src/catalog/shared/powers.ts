import { remember } from "../../remember.ts";

const POWERS = new RegExp(`^(?:${
  [
    String.raw`eval|exec|vm\.run\w+`,
    String.raw`child_process\.\w+|Bun\.spawn\w*`,
    String.raw`os\.(?:system|popen|exec\w+|(?:posix_)?spawn\w*)|subprocess\.[a-z]\w+|pty\.spawn`,
    String.raw`fetch|(?:net|tls)\.(?:connect|createConnection)`,
    String.raw`(?:https?|axios|requests|httpx)\.(?:request|get|post|put|patch)`,
    String.raw`urllib\.request\.url(?:open|retrieve)|socket\.create_connection`,
  ].join("|")
})$`);

/**
 * Whether an API is one of the usual ways to run code, start a program or make a connection.
 * Classes such as `Function` and `Popen` are not among them: honest code hands those on as types.
 */
export const isPower: (api: string) => boolean = remember((api) => POWERS.test(api));
