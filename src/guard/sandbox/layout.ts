import { join } from "node:path";
import { ConfinementError } from "../errors.ts";
import { listFolder, resolveLinks } from "../paths.ts";
import { type Layout, listDeclared, mountDeclared, reopenDeclared } from "./declared_paths.ts";
import { maskProtected } from "./masks.ts";

/** Programs, libraries and the settings that they need. Not all of /etc, which holds secrets. */
const SYSTEM_PATHS = [
  ..."/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store".split(" "),
  ...`alternatives ld.so.cache ld.so.conf ld.so.conf.d nsswitch.conf localtime timezone os-release
    passwd group services protocols mime.types terminfo fonts ssl/certs ssl/cert.pem
    ssl/openssl.cnf ca-certificates pki/tls/certs pki/ca-trust crypto-policies`
    .split(/\s+/).map((name) => `/etc/${name}`),
];

/** Debian keeps parts of its language runtimes in /etc. */
const RUNTIME_SETTINGS = /^(?:python3|java-|perl$)/;

/** Bubblewrap takes 9,000 arguments, and each mount slows the next. */
const MAX_MOUNTS = 2000;

/** Fills the view: system folders, the plugin and its packages, `runtime` and declared paths. */
export function layOut(layout: Layout, runtime: string[]): void {
  const { view, allowance } = layout;
  const { folders, ownFolders, namedPaths, protections } = allowance;
  const settings = listFolder("/etc").filter(({ name }) => RUNTIME_SETTINGS.test(name));
  // What may be written is mounted first, so that nothing read-only hides a part of it.
  const declared = listDeclared(layout);
  mountDeclared(declared, layout);
  const searched = [folders.plugin, ...view.mountPoints];
  const shown = [...SYSTEM_PATHS, ...settings.map(({ name }) => join("/etc", name)), ...ownFolders];
  for (const path of shown) view.show(path);
  for (const path of runtime) if (!protections.at(resolveLinks(path))?.hidden) view.show(path);
  for (const path of namedPaths) view.addLinksTo(path);
  for (const folder of [folders.project, folders.home, folders.tmp]) view.addEmptyFolder(folder);
  maskProtected(searched, layout);
  reopenDeclared(declared, layout);

  if (view.mountPoints.length > MAX_MOUNTS) {
    throw new ConfinementError(
      `Cannot confine the plugin: its paths need more than ${MAX_MOUNTS} mounts. ` +
        "Declare whole folders in place of patterns, and folders that hold fewer secrets.",
    );
  }
  allowance.pin(view.mountPoints);
}
