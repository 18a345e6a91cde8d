const LIMIT = 8 * 1024;
const CRASH_START = /^(panic|fatal error|SIG[A-Z]+): /m;
/** Log entries can hold requests with their secrets, and do not explain a crash. */
const LOG_ENTRY = /^\{"|\[(TRACE|DEBUG|INFO|WARN)\]/;

/** Keeps what explains a plugin's end: the start of a Go panic, or else its last lines. */
export class StderrTail {
  #text = '';
  #crashed = false;

  add(chunk: string): void {
    if (this.#crashed) {
      this.#text += chunk.slice(0, Math.max(0, LIMIT - this.#text.length));
      return;
    }
    const text = this.#text + chunk;
    const crash = text.search(CRASH_START);
    this.#crashed = crash >= 0;
    if (this.#crashed) this.#text = text.slice(crash, crash + LIMIT);
    else if (text.length <= LIMIT) this.#text = text;
    // Cuts at a line's start, so that the rest of a log entry is never taken for a message.
    else this.#text = text.slice(text.lastIndexOf('\n', text.length - LIMIT) + 1);
  }

  get text(): string {
    const lines = this.#text.split('\n').filter((line) => !LOG_ENTRY.test(line));
    return (this.#crashed ? lines : lines.slice(-20)).join('\n').slice(0, LIMIT).trim();
  }
}
