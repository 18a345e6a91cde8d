import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { error, messageOf, type Diagnostic } from '../../../shared/diagnostic.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import type { ConfigFiles } from './source.ts';

function unreadable(file: string, summary: string, detail: string): Diagnostic {
  return error(summary, detail, { file, start: 0, end: 0 });
}

/** To the language a lone CR ends no line, so a first comment would swallow the file, and all in it be destroyed. */
function withSoundLineEnds(file: string, text: string): string | Diagnostic {
  if (file.endsWith('.json') || text.trimEnd().includes('\n') || !/\r\S/.test(text)) return text;
  return unreadable(file, 'Unsupported line ends', `The lines of ${file} end in CR alone. Save it with LF or CRLF.`);
}

/** Source files are UTF-8. The byte order mark stays in the text, so that writing it back loses nothing. */
export function decodeText(file: string, bytes: Buffer): string | Diagnostic {
  if (isUtf8(bytes)) return withSoundLineEnds(file, bytes.toString('utf8'));
  const marked = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
  const encoding = marked ? 'UTF-16' : 'an encoding such as Latin-1 or Windows-1252';
  return unreadable(file, 'Invalid character encoding', `${file} is saved in ${encoding}. Save it as UTF-8.`);
}

export function diskFiles(root: string): ConfigFiles {
  return {
    list(folder) {
      const absolute = path.resolve(root, folder);
      try {
        const entries = readdirSync(absolute, { withFileTypes: true });
        return entries.filter((entry) => !entry.isDirectory()).map((entry) => entry.name);
      } catch {
        return undefined;
      }
    },
    read(file) {
      const absolute = path.resolve(root, file);
      try {
        const stats = statSync(absolute);
        if (!stats.isFile()) return unreadable(file, 'Cannot read file', `${file} is not an ordinary file.`);
        if (stats.size > MAX_FILE_BYTES) {
          return unreadable(file, 'File too large', `${file} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
        }
        return decodeText(file, readFileSync(absolute));
      } catch (thrown) {
        return unreadable(file, 'Cannot read file', `${file}: ${messageOf(thrown)}`);
      }
    },
  };
}
