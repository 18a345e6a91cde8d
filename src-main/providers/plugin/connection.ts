// The part of gRPC that plugins use. A call is never retried and a lost connection is never reopened, because an
// apply must not run twice. Node's HTTP/2 client takes less than half the processor time of grpc-js per call.
import { connect, type ClientHttp2Session, type ClientHttp2Stream, type IncomingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';

/** The plugin answered, with a gRPC status other than OK. */
export class StatusError extends Error {
  readonly unimplemented: boolean;

  constructor(headers: IncomingHttpHeaders) {
    const status = String(headers['grpc-status']);
    super(`${unescape(String(headers['grpc-message'] ?? ''))} (gRPC status ${status})`);
    this.unimplemented = status === '12';
  }
}

const PREFIX_BYTES = 5;
const WINDOW_BYTES = 16 * 1024 * 1024;
const SESSION_MEGABYTES = 2048;

export class Connection {
  readonly #session: ClientHttp2Session;
  #failure: Error | undefined;

  constructor(socket: Socket) {
    this.#session = connect('http://localhost', {
      createConnection: () => socket,
      maxSessionMemory: SESSION_MEGABYTES,
      settings: { initialWindowSize: WINDOW_BYTES },
    });
    this.#session.once('connect', () => this.#session.setLocalWindowSize(WINDOW_BYTES));
    this.#session.on('error', (failure: Error) => (this.#failure = failure));
  }

  get isOpen(): boolean {
    return !this.#session.closed && !this.#session.destroyed;
  }

  #send(method: string, request: Uint8Array): ClientHttp2Stream {
    const frame = Buffer.allocUnsafe(PREFIX_BYTES + request.length);
    frame.writeUInt8(0, 0);
    frame.writeUInt32BE(request.length, 1);
    frame.set(request, PREFIX_BYTES);
    const headers = { ':method': 'POST', ':path': method, 'content-type': 'application/grpc', te: 'trailers' };
    return this.#session.request(headers).end(frame);
  }

  call(method: string, request: Uint8Array): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      // A call that fails at once has its status in the headers, and no trailers.
      let ending: IncomingHttpHeaders = {};
      this.#send(method, request)
        .on('response', (headers) => (ending = headers))
        .on('trailers', (trailers: IncomingHttpHeaders) => (ending = trailers))
        .on('data', (chunk: Buffer) => chunks.push(chunk))
        .on('error', reject)
        .on('close', () => {
          const status = ending['grpc-status'];
          const frame = Buffer.concat(chunks);
          const whole = frame.length >= PREFIX_BYTES && frame.readUInt32BE(1) === frame.length - PREFIX_BYTES;
          if (status === '0' && whole) resolve(frame.subarray(PREFIX_BYTES));
          else if (status !== undefined && status !== '0') reject(new StatusError(ending));
          else reject(this.#failure ?? new Error('the connection closed before the answer came'));
        });
    });
  }

  /** Subscribes to a stream and throws its messages away. It ends with the connection. */
  drain(method: string): void {
    this.#send(method, new Uint8Array())
      .on('error', () => undefined)
      .resume();
  }

  close(): void {
    this.#session.destroy();
  }
}
