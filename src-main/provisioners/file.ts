import { stat } from 'node:fs/promises';
import type { ProvisionerRun, ProvisionerType } from '../engine/context.ts';
import { attributeSchema, blockSchema } from '../engine/provider/schema.ts';
import { STRING } from '../engine/values/type.ts';
import { resolveWritten } from '../system/files.ts';
import { requireExactlyOne, textArgument } from './arguments.ts';
import { readConnection, validateConnection } from './connection.ts';
import { reportingFailure } from './output.ts';
import type { RemoteHost } from './ssh/remote-host.ts';

const SOURCES = ['source', 'content'];

/** Looks at the source before connecting, so that a wrong path does not first wait for the host. */
async function prepareUpload({
  config,
  folder,
  environment,
}: ProvisionerRun): Promise<(host: RemoteHost) => Promise<void>> {
  const [problem] = requireExactlyOne('file', config, SOURCES);
  if (problem) throw new Error(problem.detail);
  const destination = textArgument(config, 'destination');
  if (!destination) throw new Error('The "destination" is empty.');
  const content = textArgument(config, 'content');
  if (content !== undefined) return (host) => host.writeFile(destination, Buffer.from(content));

  const source = textArgument(config, 'source');
  if (!source) throw new Error('The "source" is empty.');
  const path = resolveWritten(source, folder, environment);
  if (!(await stat(path)).isDirectory()) return (host) => host.copyFile(path, destination);
  const part = /(^|\/)\.?$/.test(source) ? 'contents' : 'whole';
  return (host) => host.copyFolder(path, destination, part);
}

async function provision(run: ProvisionerRun): Promise<void> {
  const connection = readConnection(run.connection, run.environment);
  const upload = await prepareUpload(run);
  const { withRemoteHost } = await import('./ssh/remote-host.ts');
  await withRemoteHost(connection, run, upload);
}

export const fileProvisioner: ProvisionerType = {
  schema: blockSchema({
    source: attributeSchema(STRING, { optional: true }),
    content: attributeSchema(STRING, { optional: true }),
    destination: attributeSchema(STRING, { required: true }),
  }),
  validate: (config, connection) => [...requireExactlyOne('file', config, SOURCES), ...validateConnection(connection)],
  run: (run) => reportingFailure('file', run.signal, () => provision(run)),
};
