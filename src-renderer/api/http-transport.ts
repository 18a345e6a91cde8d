// The web host's transport: a POST for each call, and one long response that carries the events.
import type { Outcome } from '../../shared/api/channel.ts';
import { TOKEN_HEADER, WINDOW_HEADER, type EventMessage, type Transport } from '../../shared/api/transport.ts';
import { error } from '../../shared/diagnostic.ts';

async function readLines(body: ReadableStream<BufferSource>, onLine: (line: string) => void): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + (lines[0] ?? '');
    rest = lines.pop() ?? '';
    lines.forEach(onLine);
  }
}

export function httpTransport(token: string, onLost: () => void): Transport {
  const headers = { [TOKEN_HEADER]: token, [WINDOW_HEADER]: crypto.randomUUID(), 'content-type': 'application/json' };
  return {
    async send(call) {
      const response = await fetch('api/call', { method: 'POST', headers, body: JSON.stringify(call) });
      if (!response.ok) return { refused: [error('The host refused the request', await response.text())] };
      return (await response.json()) as Outcome;
    },
    async listen(listener) {
      const response = await fetch('api/events', { method: 'POST', headers });
      if (!response.ok || !response.body) throw new Error(await response.text());
      readLines(response.body, (line) => listener(JSON.parse(line) as EventMessage)).then(onLost, onLost);
    },
  };
}
