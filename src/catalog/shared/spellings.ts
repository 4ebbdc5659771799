/** Makes the function that rewrites a qualified name by each row in turn. Most match none. */
export function respelling(rows: readonly (readonly [RegExp, string])[]): (name: string) => string {
  const anyRow = new RegExp(rows.map(([pattern]) => pattern.source).join("|"));
  return (name) => {
    if (!anyRow.test(name)) return name;
    return rows.reduce((current, [pattern, usual]) => current.replace(pattern, usual), name);
  };
}
