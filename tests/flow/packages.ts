/** The files of an npm plugin whose entry holds `code`. */
export function plugin(code, extra = {}) {
  return { "package.json": { name: "p", main: "index.js", ...extra }, "index.js": code };
}

/** The files of a package in its node_modules. */
export function installed(name, code, extra = {}, file = "index.js") {
  return {
    [`node_modules/${name}/package.json`]: { name, ...extra },
    [`node_modules/${name}/${file}`]: code,
  };
}
