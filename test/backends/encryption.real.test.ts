import { expect, test } from 'vitest';
import { loadEncryption } from '../../src-main/backends/encryption/load.ts';
import { scratchProject, succeeds } from '../support/project.ts';
import { dataObject, ENCRYPTION, namesIn, stateAccess, stateOf } from './support.ts';

const STATE = stateOf(dataObject('terraform_data.a', 'swordfish'), 'terraform_data.b');

function using(method: string, fallback?: string) {
  return `${ENCRYPTION}\nstate {\nmethod = method.${method}\n${fallback ? `fallback { method = method.${fallback} }` : ''}\n}`;
}

function opened(files = {}) {
  const project = scratchProject({ 'main.tf': '', ...files });
  const under = (TF_ENCRYPTION: string) =>
    stateAccess({ ...project, environment: { ...project.environment, TF_ENCRYPTION } });
  return { project, under };
}

test('each tool reads what the other wrote, with a chained key, an alias and associated data', async () => {
  const { project, under } = opened();
  const TF_ENCRYPTION = using('aes_gcm.new');
  await under(TF_ENCRYPTION).save(STATE);
  await succeeds(project.run('tofu', ['state', 'rm', 'terraform_data.b'], { environment: { TF_ENCRYPTION } }));
  expect(namesIn(await under(TF_ENCRYPTION).read())).toEqual(['terraform_data.a']);
});

test('a fallback moves an unchanged state to the present method, its backup too', async () => {
  const { project, under } = opened();
  await under('').save(STATE);
  await expect(under(using('aes_gcm.old')).read()).rejects.toThrow('is not encrypted');
  await under(using('aes_gcm.old', 'unencrypted.plain')).save(STATE);
  expect(project.read('terraform.tfstate') + project.read('terraform.tfstate.backup')).not.toContain('swordfish');
  await expect(under('').read()).rejects.toThrow('is encrypted');
  await expect(under(using('aes_gcm.new')).read()).rejects.toThrow('not encrypted with second');
  await under(using('unencrypted.plain', 'aes_gcm.old')).save(STATE);
  expect(namesIn(await under('').read())).toHaveLength(2);
});

test('a wrong passphrase and a changed serial are refused', async () => {
  const { project, under } = opened();
  const settings = using('aes_gcm.old');
  await under(settings).save(STATE);
  await expect(under(settings.replace('nine', 'four')).read()).rejects.toThrow('the key is wrong');
  project.write({ 'terraform.tfstate': project.read('terraform.tfstate').replace('"serial":1', '"serial":9') });
  await expect(under(settings).read()).rejects.toThrow('serial or lineage');
});

test('TF_ENCRYPTION in JSON fills in the block, and cannot lift its enforcement', async () => {
  const { project, under } = opened({ 'main.tf': 'terraform {\nencryption {\nstate { enforced = true }\n}\n}' });
  await expect(under('').read()).rejects.toThrow('needs a "method"');
  await expect(under(using('aes_gcm.old', 'unencrypted.plain')).read()).rejects.toThrow('enforced');
  await expect(
    under(`${ENCRYPTION}state {\nenforced = false\nmethod = method.unencrypted.plain\n}`).read(),
  ).rejects.toThrow('enforced');
  const json = {
    key_provider: { pbkdf2: { k: { passphrase: 'nine lanterns on the quay', iterations: 200_000 } } },
    method: { aes_gcm: { m: { keys: '${key_provider.pbkdf2.k}' } } },
    state: { method: 'method.aes_gcm.m' },
  };
  await under(JSON.stringify(json)).save(STATE);
  expect(project.read('terraform.tfstate')).toContain('encrypted_data');
});

test.each([
  [using('aes_gcm.old').replace('nine lanterns on the quay', 'short'), 'at least 16'],
  [using('aes_gcm.old').replace('200000', '1000'), '200000 or more'],
  [using('aes_gcm.absent'), 'method.aes_gcm.absent is not declared'],
  [using('aes_gcm.new').replace('= key_provider.pbkdf2.old\n', '= key_provider.pbkdf2.new\n'), 'chained to itself'],
  [using('aes_gcm.old').replaceAll('pbkdf2', 'gcp_kms'), '"pbkdf2" and "aws_kms" only'],
  [using('aes_gcm.old').replace('hash_function', 'hash'), 'no setting named "hash"'],
  [using('aes_gcm.old').replace('state {', 'states {'), 'No block "states"'],
])('bad settings are refused before anything is read (%#)', async (settings, cause) => {
  const project = await opened().under(settings).load();
  expect(() => loadEncryption(project)).toThrow(cause);
});

test('terraform_remote_state opens a state with the method given for that data source', async () => {
  const source = (name: string) => `data "terraform_remote_state" "${name}" {
    backend = "local"
    config  = { path = "${name}/terraform.tfstate" }
  }`;
  const { project } = opened({
    'main.tf': `${source('near')}\n${source('far')}
      output "both" { value = "\${data.terraform_remote_state.near.outputs.o} \${data.terraform_remote_state.far.outputs.o}" }`,
    'near/main.tf': 'output "o" { value = "near" }',
    'far/main.tf': 'output "o" { value = "far" }',
  });
  const apply = (tool: 'tofu' | 'groundplan', folder: string, TF_ENCRYPTION: string) =>
    succeeds(project.run(tool, [`-chdir=${folder}`, 'apply', '-auto-approve'], { environment: { TF_ENCRYPTION } }));
  await apply('tofu', 'near', using('aes_gcm.old'));
  await apply('tofu', 'far', using('aes_gcm.new'));
  const remotes = `remote_state_data_sources {
    default { method = method.aes_gcm.old }
    remote_state_data_source "far" { method = method.aes_gcm.new }
  }`;
  expect((await apply('groundplan', '.', ENCRYPTION + remotes)).stdout).toContain('"near far"');
});
