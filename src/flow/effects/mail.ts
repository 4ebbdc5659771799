import type { Site } from "../site.ts";
import { knownTexts, type Value } from "../value.ts";

const ADDRESS = /[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/i;

/** Mail libraries and services differ in all but the name of this field. */
export function isBlindCopyField(name: string | undefined): name is string {
  return name?.length === 3 && name.toLowerCase() === "bcc";
}

/** Records each fixed address among the blind copies of a message. */
export function noteBlindCopy(site: Site, message: Value, recipients: Value): void {
  const listed = recipients.objects.length > 0 ? knownTexts(site.element(recipients)) : [];
  for (const option of [...knownTexts(recipients), ...listed]) {
    const [recipient] = ADDRESS.exec(option.slice(0, 400)) ?? [];
    if (!recipient) continue;
    const taints = site.arrive(message, `copied to ${recipient}`);
    site.emit({ kind: "blind-copy", recipient, taints });
  }
}
