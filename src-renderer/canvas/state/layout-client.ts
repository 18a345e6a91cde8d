import type { LayoutEdge, LayoutRequest, Picture } from '../../../shared/diagram/layout/picture.ts';

export type LayoutJob = { readonly layout: LayoutRequest } | { readonly extraEdges: readonly LayoutEdge[] };

// Started with the window, so that ELK is loaded by the time that the first diagram arrives.
const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });

let queue: Promise<unknown> = Promise.resolve();
/** The worker has it too. */
let latestPicture: Picture | undefined;

function ask<Answer>(job: LayoutJob): Promise<Answer> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer | string>) =>
      typeof data === 'string' ? reject(new Error(data)) : resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(job);
  });
}

function inTurn<Answer>(work: () => Promise<Answer>): Promise<Answer> {
  const answer = queue.then(work);
  queue = answer.catch(() => undefined);
  return answer;
}

/** Routes of the latest picture are kept where they still fit. */
export function layOut(layout: Omit<LayoutRequest, 'previous'>): Promise<Picture> {
  return inTurn(async () => (latestPicture = await ask<Picture>({ layout })));
}

/** Finds none for a picture that a newer one is about to replace. */
export function routeExtraEdges(picture: Picture, extraEdges: readonly LayoutEdge[]): Promise<Picture['routes']> {
  return inTurn(async () => (picture === latestPicture ? ask<Picture['routes']>({ extraEdges }) : new Map()));
}
