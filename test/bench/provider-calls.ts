// What a provider call costs us, and how soon a provider is ready: `node test/bench/provider-calls.ts`.
import { OPENTOFU_REGISTRY, parseProviderSource } from '../../shared/address/provider.ts';
import { impliedType } from '../../src-main/engine/provider/implied-type.ts';
import type { BlockSchema } from '../../src-main/engine/provider/schema.ts';
import { valueFromJson } from '../../src-main/engine/values/json.ts';
import { nullValue } from '../../src-main/engine/values/value.ts';
import { hashOfFolder } from '../../src-main/install/providers/hashes.ts';
import { createProviderHost } from '../../src-main/providers/host.ts';
import { providerBinary, testEnvironment, type PROVIDER_VERSIONS } from '../support/toolchain.ts';
import { dirname } from 'node:path';

const IN_FLIGHT = 10;
const environment = testEnvironment();

function valueFor(block: BlockSchema, given: object) {
  const empty = [...block.blocks].filter(([, { nesting }]) => nesting !== 'single').map(([name]) => [name, []]);
  return valueFromJson(JSON.stringify({ ...Object.fromEntries(empty), ...given }), impliedType(block));
}

/** Hashes the package, reads the schema and configures the provider, as a plan does first. */
async function start(source: keyof typeof PROVIDER_VERSIONS, settings: object, label: string) {
  const began = performance.now();
  const executable = providerBinary(source);
  const locate = async () => ({ executable, hash: await hashOfFolder(dirname(executable), environment) });
  const host = createProviderHost({
    folder: environment.HOME!,
    environment,
    locate,
    readRemoteState: async () => undefined,
  });
  const address = parseProviderSource(source, OPENTOFU_REGISTRY)!;
  const { provider, diagnostics } = await host.configure(
    address,
    valueFor((await host.schema(address)).config, settings),
  );
  if (!provider) throw new Error(JSON.stringify(diagnostics));
  console.log(`${source} ready, ${label}: ${Math.round(performance.now() - began)} ms`);
  return { host, provider };
}

async function measure(
  source: keyof typeof PROVIDER_VERSIONS,
  settings: object,
  type: string,
  given: object,
  calls: number,
) {
  await (await start(source, settings, 'nothing cached')).host.close();
  const { host, provider } = await start(source, settings, 'hash and schema cached');
  const config = valueFor(provider.schema.managed.get(type)!.block, given);
  const call = { type, prior: { value: nullValue(config.type) }, proposed: config, config };
  const [began, used] = [performance.now(), process.cpuUsage()];
  let left = calls;
  async function worker() {
    while (left-- > 0) {
      const { diagnostics } = await provider.planResource(call);
      if (diagnostics.length > 0) throw new Error(JSON.stringify(diagnostics));
    }
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, worker));
  const { user, system } = process.cpuUsage(used);
  const perSecond = Math.round((calls * 1000) / (performance.now() - began));
  console.log(
    `${type}: ${perSecond} plans a second, ${Math.round((user + system) / calls)} µs of our processor time each`,
  );
  await host.close();
}

await measure('hashicorp/null', {}, 'null_resource', { triggers: { a: 'b' } }, 10_000);
const offline = { skip_credentials_validation: true, skip_requesting_account_id: true };
await measure('hashicorp/aws', offline, 'aws_s3_bucket', { bucket: 'bench' }, 1000);
