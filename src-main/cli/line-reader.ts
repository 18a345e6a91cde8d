import { createInterface, type Interface } from 'node:readline';
import { Writable } from 'node:stream';

export interface LineReader {
  ask(prompt: string, options?: { readonly secret?: boolean }): Promise<string | undefined>;
  close(): void;
}

export function lineReader(signal: AbortSignal): LineReader {
  const { stdout } = process;
  const history: string[] = [];
  const pastedLines: string[] = [];
  let unfinishedLine = '';
  let piped: { readonly reader: Interface; readonly lines: AsyncIterator<string> } | undefined;

  // One reader serves every question: it may have read the later answers already.
  async function fromPipe(prompt: string): Promise<string | undefined> {
    stdout.write(prompt);
    if (!piped) {
      const reader = createInterface({ input: process.stdin, crlfDelay: Infinity, signal });
      piped = { reader, lines: reader[Symbol.asyncIterator]() };
    }
    const next = await piped.lines.next();
    if (prompt !== '') stdout.write('\n');
    return next.done ? undefined : next.value;
  }

  function fromKeyboard(prompt: string, secret: boolean): Promise<string | undefined> {
    const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : stdout;
    const options = { input: process.stdin, output, prompt, history: secret ? [] : history, terminal: true, signal };
    const reader = createInterface(options);
    if (secret) stdout.write(prompt);
    reader.prompt();
    reader.write(unfinishedLine);
    return new Promise((resolve) => {
      reader.on('line', (line) => {
        // Pasted text arrives at once, so the reader stays for the lines after this one.
        if (pastedLines.push(line) === 1) setImmediate(() => reader.close());
      });
      reader.on('SIGINT', () => reader.close());
      reader.on('close', () => {
        const answer = pastedLines.shift();
        unfinishedLine = answer === undefined || secret ? '' : reader.line;
        if (secret) pastedLines.length = 0;
        if (secret || answer === undefined) stdout.write('\n');
        else if (unfinishedLine !== '') stdout.write('\r\x1b[K');
        resolve(answer);
      });
    });
  }

  return {
    async ask(prompt, { secret = false } = {}) {
      if (signal.aborted) return undefined;
      return process.stdin.isTTY ? (pastedLines.shift() ?? fromKeyboard(prompt, secret)) : fromPipe(prompt);
    },
    close: () => piped?.reader.close(),
  };
}
