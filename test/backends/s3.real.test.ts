import { KMS } from '@aws-sdk/client-kms';
import { afterAll, describe, expect, test } from 'vitest';
import { scratchProject, succeeds } from '../support/project.ts';
import { backendContract } from './contract.ts';
import { startAwsState } from './servers/aws.ts';
import { backendBlock, dataObject, namesIn, stateAccess, stateOf } from './support.ts';

const { settings, environment, config, s3, dynamo, stop } = await startAwsState();
afterAll(stop);

async function initialised(more: string, files = {}) {
  const project = scratchProject({ 'main.tf': backendBlock('s3', `${settings}\n${more}`), ...files }, environment);
  const ours = stateAccess(project);
  await ours.init();
  return { project, ours };
}

describe('with a lock file and a DynamoDB table', () => {
  const more =
    'key = "shop one/main.tfstate"\nuse_lockfile = true\ndynamodb_table = "locks"\nworkspace_key_prefix = "stages"';
  backendContract({
    type: 's3',
    setUp: () => ({ settings: `${settings}\n${more}`, environment }),
    lockOutlivesRun: true,
    workspaces: true,
  });
});

test('objects get the configured encryption and tags', async () => {
  const { ours } = await initialised(
    'key = "tagged"\nencrypt = true\nkms_key_id = "alias/state"\nstate_tags = { team = "a b" }',
  );
  await ours.save(stateOf('terraform_data.a'));
  const object = { Bucket: 'harbour', Key: 'tagged' };
  expect(await s3.headObject(object)).toMatchObject({ ServerSideEncryption: 'aws:kms', SSEKMSKeyId: 'alias/state' });
  expect((await s3.getObjectTagging(object)).TagSet).toEqual([{ Key: 'team', Value: 'a b' }]);
});

test('a state that does not match its digest is refused', async () => {
  const { ours } = await initialised('key = "digest"\ndynamodb_table = "locks"');
  await ours.save(stateOf('terraform_data.a'));
  await dynamo.putItem({
    TableName: 'locks',
    Item: { LockID: { S: 'harbour/digest-md5' }, Digest: { S: '0'.repeat(32) } },
  });
  await expect(ours.read()).rejects.toThrow('harbour/digest-md5');
});

test('a profile and an assumed role decide the account', async () => {
  const files = { credentials: '[team]\naws_access_key_id = a\naws_secret_access_key = b\n' };
  const profile = 'key = "role"\nshared_credentials_files = ["credentials"]\nshared_config_files = ["none"]\nprofile';
  const role = 'assume_role = { role_arn = "arn:aws:iam::222222222222:role/state", duration = "20m" }';
  const { ours } = await initialised(`${profile} = "team"\nallowed_account_ids = ["123456789012"]`, files);
  expect(await ours.save(stateOf('terraform_data.a'))).toEqual([]);
  await expect(initialised(`${profile} = "absent"`, files)).rejects.toThrow('absent');
  await expect(
    initialised(`${profile} = "team"\n${role}\nallowed_account_ids = ["123456789012"]`, files),
  ).rejects.toThrow('222222222222');
});

test('each tool reads what the other encrypted with a KMS key', async () => {
  const { KeyMetadata } = await new KMS(config).createKey();
  const project = scratchProject(
    {
      'main.tf': `terraform {
        encryption {
          key_provider "aws_kms" "team" {
            kms_key_id = "${KeyMetadata!.KeyId}"
            key_spec = "AES_256"
            region = "eu-central-1"
            skip_metadata_api_check = true
          }
          method "aes_gcm" "team" { keys = key_provider.aws_kms.team }
          state { method = method.aes_gcm.team }
        }
      }`,
    },
    environment,
  );
  const ours = stateAccess(project);
  await ours.save(stateOf(dataObject('terraform_data.a', 'swordfish'), 'terraform_data.b'));
  expect(project.read('terraform.tfstate')).not.toContain('swordfish');
  await succeeds(project.tofu('state', 'rm', 'terraform_data.b'));
  expect(namesIn(await ours.read())).toEqual(['terraform_data.a']);
});
