import { basename } from 'node:path';
import type { Handlers } from '../../shared/api/channel.ts';
import type { storeChannels } from './channels.ts';
import type { OpenedDatabase } from './database.ts';

const RECENT_LIMIT = 12;

export function storeHandlers({ database, problem }: OpenedDatabase): Handlers<typeof storeChannels> {
  const run = (sql: string, ...parameters: unknown[]): void => void database.prepare(sql).run(...parameters);
  const rows = <Row>(sql: string, ...parameters: unknown[]): Row[] =>
    database.prepare<unknown[], Row>(sql).all(...parameters);

  return {
    storeProblem: () => problem,
    recentProjects: () =>
      rows<{ folder: string; openedAt: number }>(
        'SELECT folder, opened_at AS openedAt FROM recent_projects ORDER BY opened_at DESC LIMIT ?',
        RECENT_LIMIT,
      ).map((row) => ({ ...row, name: basename(row.folder) })),
    noteOpened: ({ folder }) => run('REPLACE INTO recent_projects VALUES (?, ?)', folder, Date.now()),
    forgetProject: ({ folder }) => run('DELETE FROM recent_projects WHERE folder = ?', folder),
    isTrusted: ({ folder }) => rows('SELECT 1 FROM trusted_folders WHERE folder = ?', folder).length > 0,
    setTrust: ({ folder, trusted }) =>
      run(trusted ? 'REPLACE INTO trusted_folders VALUES (?)' : 'DELETE FROM trusted_folders WHERE folder = ?', folder),
  };
}
