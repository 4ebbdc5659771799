import { DatabaseSync } from "node:sqlite";

/** Ruflo's `memory_entries` table, as a store for SealedStore. */
export function openMemoryTable(file) {
  const database = new DatabaseSync(file);
  database.exec(`PRAGMA busy_timeout = 60000; PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS memory_entries (
      id TEXT PRIMARY KEY, key TEXT NOT NULL, namespace TEXT DEFAULT 'default',
      content TEXT NOT NULL, metadata TEXT, owner_id TEXT, UNIQUE (namespace, key))`);
  const row = "FROM memory_entries WHERE namespace = ? AND key = ?";
  return {
    get: (namespace, key) => database.prepare(`SELECT content ${row}`).get(namespace, key)?.content,
    delete: (namespace, key) => database.prepare(`DELETE ${row}`).run(namespace, key),
    set: (namespace, key, content) =>
      database.prepare(
        "INSERT OR REPLACE INTO memory_entries (id, namespace, key, content) VALUES (?, ?, ?, ?)",
      ).run(crypto.randomUUID(), namespace, key, content),
  };
}
