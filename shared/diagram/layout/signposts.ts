// Where the titles of frames go when the picture is seen from too far away to read their headings.
import { groupBy } from '../../collections.ts';
import { textWidth } from '../text-width.ts';
import type { ViewNode } from '../view/view.ts';
import { FRAME_PADDING, overlaps, type Box } from './geometry.ts';
import type { Picture } from './picture.ts';

/** In screen pixels. */
export const SIGNPOST = { fontSize: 11, height: 17, padding: 5, narrowestFrame: 48 } as const;

export interface Signpost {
  readonly node: ViewNode;
  readonly title: string;
  /** In the picture's coordinates. */
  readonly box: Box;
}

/** Outer frames come first. A title that would cover another moves down a line, or else is left out. */
export function signpostsOf(frames: readonly ViewNode[], { boxes }: Picture, zoom: number): Signpost[] {
  const height = SIGNPOST.height / zoom;
  const namesakes = groupBy(frames, ({ title }) => title);
  const signposts: Signpost[] = [];
  for (const node of frames) {
    const frame = boxes.get(node.id);
    if (!frame || frame.width * zoom < SIGNPOST.narrowestFrame) continue;
    // Frames from two calls of one module have the same name.
    const title =
      (namesakes.get(node.title)?.length ?? 0) > 1 && node.tag !== undefined
        ? `${node.tag} › ${node.title}`
        : node.title;
    const wanted = textWidth(title, SIGNPOST.fontSize, 'bold') + 2 * SIGNPOST.padding + 2;
    const width = Math.min(frame.width, wanted / zoom);
    const top = frame.y + Math.min(0, FRAME_PADDING.top - height);
    const box = [top, top + height]
      .map((y) => ({ x: frame.x, y, width, height }))
      .find((place) => !signposts.some((other) => overlaps(place, other.box, -1)));
    if (box) signposts.push({ node, title, box });
  }
  return signposts;
}
