// The process that a host forks for one open project.
import { dispatch } from '../../shared/api/channel.ts';
import { projectChannels } from '../../shared/api/index.ts';
import { openLink } from '../process-link.ts';
import { storeOver } from '../store/channels.ts';
import { openWorkbench } from './workbench.ts';

// It has done its job, and would turn any Electron app that a provider or a provisioner starts into Node.
delete process.env.ELECTRON_RUN_AS_NODE;

const link = openLink(process, {
  answer: async (channel, request) => dispatch(projectChannels, (await opening).handlers, channel, request),
  onEvent: (event) => event === 'quit' && quit(),
});
const opening = openWorkbench({
  folder: process.argv[2] ?? process.cwd(),
  environment: process.env,
  store: storeOver(link.call),
  emit: link.emit,
});

let quitting = false;

/** Also when the host has died: the calls in flight are finished, the state is saved and the lock released. */
function quit(): void {
  if (quitting) return;
  quitting = true;
  void opening.then((workbench) => workbench.close()).finally(() => process.exit());
}

process.once('disconnect', quit).on('SIGTERM', quit).on('SIGINT', quit).on('SIGHUP', quit);
// A fault in drawing or previewing must not end an apply that is running in the same process.
process.on('unhandledRejection', (thrown) => console.error(thrown));
// The host's terminal may be gone by the time that there is something to print.
process.stderr.on('error', () => undefined);
