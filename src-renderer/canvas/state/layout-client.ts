import type { LayoutRequest, Picture } from '../../../shared/diagram/layout/picture.ts';

// Started with the window, so that ELK is loaded by the time that the first diagram arrives.
const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });

/** Wait for one picture before asking for the next. */
export function layOut(request: LayoutRequest): Promise<Picture> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Picture | string>) =>
      typeof data === 'string' ? reject(new Error(data)) : resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(request);
  });
}
