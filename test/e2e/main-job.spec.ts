// The whole job, from an empty folder: draw, see the plan in colour, confirm, apply, change, destroy.
import { GetBucketVersioningCommand, ListBucketsCommand, S3Client } from '@aws-sdk/client-s3';
import { succeeds } from '../support/project.ts';
import { startMoto } from '../support/servers.ts';
import { drawing } from './drawing.ts';
import { expect, expectChange, test, type App } from './fixtures.ts';

async function destroy(app: App) {
  await app.projectMenu('Destroy everything…');
  await app.confirm();
  await app.applied();
  expect((await succeeds(app.tofu('state', 'list'))).stdout).toBe('');
  await succeeds(app.tofu('plan', '-destroy', '-detailed-exitcode'));
}

test('a pet and a file are drawn, connected, applied, replaced and destroyed', async ({ open }) => {
  const app = await open();
  const draw = drawing(app);
  const [pet, file] = ['random_pet.main', 'local_file.main'];
  await draw.addProvider('hashicorp/random');
  await draw.addProvider('hashicorp/local');
  await draw.drop('random_pet', { x: 620, y: 240 }, pet);
  await draw.drop('local_file', { x: 200, y: 240 }, file);
  await draw.fill('filename', 'pet.txt');
  await draw.connect(file, pet, 'content ← id');
  for (const id of [pet, file]) await expectChange(app.node(id), 'create');
  await expect(app.node(pet).locator('.card-face')).toHaveCSS('border-top-color', 'rgb(21, 119, 58)');
  await expect(app.preview).toContainText('+ 2 create');

  await app.button('Review and apply…').click();
  await expect(app.dialog).toContainText('Apply 2 changes');
  await app.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.dialog).toBeHidden();
  expect(app.exists('pet.txt')).toBe(false);

  await app.reviewAndApply();
  expect(app.read('pet.txt')).toMatch(/^[a-z]+-[a-z]+$/);
  await expectChange(app.node(file), 'unchanged');
  await app.expectTofuAgrees();

  await app.node(pet).click();
  await draw.fill('length', '3');
  for (const id of [pet, file]) await expectChange(app.node(id), 'replace');
  await app.inspector.getByRole('tab', { name: 'Change' }).click();
  await expect(app.inspector).toContainText('length = 2 → 3 forces replacement');
  await app.reviewAndApply();
  expect(app.read('pet.txt')).toMatch(/^[a-z]+-[a-z]+-[a-z]+$/);
  await app.expectTofuAgrees();

  await destroy(app);
  expect(app.exists('pet.txt')).toBe(false);
  await expectChange(app.node(pet), 'create');
});

test('a bucket with versioning is drawn, applied, replaced and destroyed on AWS', async ({ open }) => {
  const moto = await startMoto();
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test' };
  const s3 = new S3Client({ endpoint: moto.endpoint, region: 'eu-central-1', forcePathStyle: true, credentials });
  const buckets = async () => (await s3.send(new ListBucketsCommand())).Buckets?.map(({ Name }) => Name) ?? [];
  const versioningOf = async (Bucket: string) => (await s3.send(new GetBucketVersioningCommand({ Bucket }))).Status;

  const app = await open({}, { environment: moto.environment });
  const draw = drawing(app);
  const [bucket, versioning] = ['aws_s3_bucket.main', 'aws_s3_bucket_versioning.main'];
  await draw.addProvider('hashicorp/aws');
  await draw.drop('aws_s3_bucket', { x: 620, y: 240 }, bucket);
  await draw.fill('bucket', 'shop-images');
  await draw.drop('aws_s3_bucket_versioning', { x: 200, y: 240 }, versioning);
  await draw.fill('status', 'Enabled');
  await draw.connect(versioning, bucket, 'bucket ← ');
  for (const id of [bucket, versioning]) await expectChange(app.node(id), 'create');

  await app.reviewAndApply();
  expect([await buckets(), await versioningOf('shop-images')]).toEqual([['shop-images'], 'Enabled']);
  await app.expectTofuAgrees();

  await app.node(bucket).click();
  await draw.fill('bucket', 'shop-pictures');
  for (const id of [bucket, versioning]) await expectChange(app.node(id), 'replace');
  await app.reviewAndApply();
  expect([await buckets(), await versioningOf('shop-pictures')]).toEqual([['shop-pictures'], 'Enabled']);
  await app.expectTofuAgrees();

  await destroy(app);
  expect(await buckets()).toEqual([]);
  await moto.stop();
});

test('a folder that OpenTofu applied shows nothing to change', async ({ open }) => {
  const main = `
    resource "random_pet" "name" {}
    resource "local_file" "note" {
      filename = "note.txt"
      content  = random_pet.name.id
    }`;
  const app = await open(
    { 'main.tf': main },
    { prepare: ({ tofu }) => succeeds(tofu('init')).then(() => succeeds(tofu('apply', '-auto-approve'))) },
  );
  await expect(app.preview).toContainText('No changes');
  await expectChange(app.node('local_file.note'), 'unchanged');
  await app.button('Review and apply…').click();
  await expect(app.dialog.getByRole('heading')).toHaveText('No changes');
});
