// TF_LOG, TF_LOG_CORE, TF_LOG_PROVIDER and TF_LOG_PATH.
import { appendFileSync } from 'node:fs';

const LEVELS = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR'] as const;
type Level = (typeof LEVELS)[number];

export type Log = (level: Level, origin: string, message: string) => void;

/** Undefined when that part logs nothing. An unknown level means everything, as does JSON. */
export function openLog(part: 'CORE' | 'PROVIDER', environment: NodeJS.ProcessEnv): Log | undefined {
  const setting = (environment[`TF_LOG_${part}`] || environment.TF_LOG || 'OFF').toUpperCase();
  if (setting === 'OFF') return undefined;
  const threshold = LEVELS.findIndex((level) => level === setting);
  const path = environment.TF_LOG_PATH;
  let writable = true;
  return (level, origin, message) => {
    if (LEVELS.indexOf(level) < threshold) return;
    const time = new Date().toISOString();
    const entry = { '@level': level.toLowerCase(), '@message': message, '@module': origin, '@timestamp': time };
    const line = `${setting === 'JSON' ? JSON.stringify(entry) : `${time} [${level}] ${origin}: ${message}`}\n`;
    try {
      if (path && writable) return appendFileSync(path, line, { mode: 0o600 });
    } catch {
      // A full disk must not end an apply.
      writable = false;
      process.stderr.write(`Cannot write to TF_LOG_PATH (${path}), so the log follows here.\n`);
    }
    process.stderr.write(line);
  };
}

/** Providers write `"@level":"debug"` or `[DEBUG]` into their lines. */
export function levelOfLine(line: string): Level {
  const [, named = ''] = /(?:"@level":"|\[)(trace|debug|info|warn|error)["\]]/i.exec(line) ?? [];
  return LEVELS.find((level) => level === named.toUpperCase()) ?? 'DEBUG';
}
