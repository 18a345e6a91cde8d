import { expect, test } from 'vitest';
import { applyPatch, patchBetween } from '../../shared/api/patch.ts';
import { restateView } from '../../shared/diagram/view/restate.ts';
import { GROUPINGS } from '../../shared/diagram/view/view.ts';
import { diagramOf, viewOf } from './drawn.ts';
import { SHOP } from './shop.ts';

const before = await diagramOf(SHOP);

/** As the window gets it. */
async function edited(file: keyof typeof SHOP, old: string, next: string) {
  expect(SHOP[file]).toContain(old);
  const after = await diagramOf({ ...SHOP, [file]: SHOP[file].replace(old, next) });
  return applyPatch(before, patchBetween(before, after));
}

test.each([
  ['a value on a card', 'storage.tf', 'shop-images', 'shop-pictures'],
  ['a value in folded glue', 'storage.tf', 'Enabled', 'Suspended'],
  ["a value in a frame's heading", 'network.tf', '10.0.0.0/16', '172.16.0.0/12'],
  ['a value of an open stack that is not shown', 'compute.tf', 'ami-0abcdef', 'ami-1'],
] as const)('after an edit of %s, the restated view is the one that would be built', async (_, file, old, next) => {
  const after = await edited(file, old, next);
  for (const grouping of GROUPINGS) {
    const options = { grouping, opened: new Map([['aws_instance.web', true]]) };
    const view = viewOf(before, options);
    const restated = restateView(view, before, after)!;
    expect(restated).toEqual(viewOf(after, options));
    expect(restated).not.toEqual(view);
    expect(restated.nodes).toContain(view.nodes.find(({ id }) => id === 'module.orders.aws_db_instance.this'));
  }
});

test.each([
  ['a reference', 'compute.tf', 'aws_subnet.private.id', 'aws_subnet.public.id'],
  ['a count', 'compute.tf', 'default = 3', 'default = 9'],
  ['a name', 'storage.tf', '_versioning" "images"', '_versioning" "pictures"'],
  ['a new block', 'storage.tf', 'resource', 'resource "aws_sqs_queue" "jobs" {}\nresource'],
] as const)('after an edit of %s, the view must be built anew', async (_, file, old, next) => {
  expect(restateView(viewOf(before), before, await edited(file, old, next))).toBeUndefined();
});
