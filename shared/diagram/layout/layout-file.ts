// groundplan.layout.json: where the user has put things, for each way of looking at the project.
import * as z from 'zod';
import { error, messageOf, Refusal } from '../../diagnostic.ts';
import type { Grouping } from '../view/view.ts';
import type { Anchor } from './picture.ts';

export const LAYOUT_FILE = 'groundplan.layout.json';
const VERSION = 1;
const FARTHEST = 1_000_000;

const coordinate = z.number().min(-FARTHEST).max(FARTHEST);
export const positionsSchema = z.record(
  z.string(),
  z.object({ x: coordinate, y: coordinate, in: z.string().optional() }),
);
const fileSchema = z.object({ version: z.literal(VERSION), views: z.record(z.string(), positionsSchema) });

/** By node id. */
export type Positions = Readonly<Record<string, Anchor>>;
/** By `viewName`. */
export type SavedLayout = Readonly<Record<string, Positions>>;

export function viewName(grouping: Grouping, scope: string): string {
  return scope === '' ? grouping : `${grouping} in ${scope}`;
}

function refusal(cause: string): Refusal {
  const detail = `${cause}\nThe file is left as it is, and positions are not saved until it is repaired or deleted.`;
  return new Refusal(error(`Cannot read ${LAYOUT_FILE}`, detail));
}

export function parseLayout(text: string | undefined): SavedLayout {
  if (text === undefined || text.trim() === '') return {};
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (thrown) {
    throw refusal(messageOf(thrown));
  }
  if (z.object({ version: z.number().gt(VERSION) }).safeParse(json).success) {
    throw refusal('A newer Groundplan wrote it.');
  }
  const parsed = fileSchema.safeParse(json);
  if (!parsed.success) throw refusal(z.prettifyError(parsed.error));
  return parsed.data.views;
}

function sorted<Item>(record: Readonly<Record<string, Item>>): [string, Item][] {
  return Object.entries(record).toSorted(([left], [right]) => (left < right ? -1 : 1));
}

function printPosition([id, { x, y, in: frame }]: [string, Anchor]): string {
  const within = frame === undefined ? '' : `, "in": ${JSON.stringify(frame)}`;
  return `      ${JSON.stringify(id)}: { "x": ${x}, "y": ${y}${within} }`;
}

/** Sorted, one node a line, so that a move is a one-line diff. Undefined when there is nothing to keep. */
export function printLayout(layout: SavedLayout): string | undefined {
  const views = sorted(layout)
    .filter(([, positions]) => Object.keys(positions).length > 0)
    .map(
      ([name, positions]) =>
        `    ${JSON.stringify(name)}: {\n${sorted(positions).map(printPosition).join(',\n')}\n    }`,
    );
  return views.length === 0 ? undefined : `{\n  "version": ${VERSION},\n  "views": {\n${views.join(',\n')}\n  }\n}\n`;
}
