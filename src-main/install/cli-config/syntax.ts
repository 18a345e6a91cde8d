// CLI configuration is written in HCL 1, which the main parser does not read: names may be quoted, and strings have no
// templates. JSON is close enough to share this reader.

/** Entries keep their order and their repeats. `a "b" { … }` reads as `a = { b = { … } }`. */
export interface Section {
  readonly entries: readonly (readonly [string, Setting])[];
}

/** Numbers and booleans stay text. */
export type Setting = string | readonly Setting[] | Section;

const TOKEN = /\s+|#.*|\/\/.*|\/\*[^]*?\*\/|("(?:[^"\\\n]|\\.)*"|[\w.+-]+|[^])/g;
const WORD = /^("..*|[\w.+-]+)$/;

/** Throws an error that names the line. It quotes nothing, as the file holds tokens. */
export function parseSettings(text: string): Section {
  const tokens = [...text.matchAll(TOKEN)].filter((match) => match[1] !== undefined);
  let position = 0;
  const peek = (): string => tokens[position]?.[0] ?? '';

  function fail(expected: string): never {
    const line = text.slice(0, tokens[position]?.index).split('\n').length;
    throw new Error(`line ${line}: expected ${expected}`);
  }

  function accept(...symbols: readonly string[]): boolean {
    const found = symbols.includes(peek());
    if (found) position++;
    return found;
  }

  function word(expected: string): string {
    const token = peek();
    if (!WORD.test(token)) fail(expected);
    let content = token;
    try {
      if (token.startsWith('"')) content = String(JSON.parse(token));
    } catch {
      fail('a valid escape after the backslash; write \\\\ in Windows paths');
    }
    position++;
    return content;
  }

  function until<Member>(end: string, read: () => Member): Member[] {
    const members: Member[] = [];
    while (!accept(end)) {
      members.push(read());
      accept(',');
    }
    return members;
  }

  function value(): Setting {
    if (accept('{')) return { entries: until('}', entry) };
    return accept('[') ? until(']', value) : word('a value');
  }

  function entry(): readonly [string, Setting] {
    const name = word('a name or a closing brace');
    if (accept('=', ':') || peek() === '{') return [name, value()];
    return WORD.test(peek()) ? [name, { entries: [entry()] }] : fail('"=" or "{"');
  }

  const top = accept('{') ? until('}', entry) : until('', entry);
  return peek() === '' ? { entries: top } : fail('the end of the file');
}

/** A list of sections reads as one, which is how JSON repeats a block. */
export function entriesOf(setting: Setting | undefined): Section['entries'] {
  if (setting === undefined || typeof setting === 'string') return [];
  return 'length' in setting ? setting.flatMap(entriesOf) : setting.entries;
}

export function settingsNamed(section: Setting | undefined, name: string): Setting[] {
  return entriesOf(section).flatMap(([key, setting]) => (key === name ? [setting] : []));
}

export function textSetting(section: Setting | undefined, name: string): string | undefined {
  const setting = settingsNamed(section, name).at(-1);
  if (setting !== undefined && typeof setting !== 'string') throw new Error(`"${name}" must be a single value`);
  return setting;
}

export function listSetting(section: Setting | undefined, name: string): string[] {
  const members = settingsNamed(section, name).flat();
  if (members.every((member) => typeof member === 'string')) return members;
  throw new Error(`"${name}" must be a list of strings`);
}
