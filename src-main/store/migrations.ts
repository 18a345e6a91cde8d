/** The database's version (`user_version`) is the number of these that have run. A released one never changes. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE recent_projects (folder TEXT PRIMARY KEY, opened_at INTEGER NOT NULL) STRICT;
   CREATE TABLE trusted_folders (folder TEXT PRIMARY KEY) STRICT;`,
];
