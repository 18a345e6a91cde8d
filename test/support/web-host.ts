import type { ScratchProject } from './project.ts';

/** Runs `groundplan web` in the project's environment, on a free loopback port. */
export async function startWebHost(project: ScratchProject, ...words: string[]) {
  const { child, finished } = project.start('groundplan', ['web', '-open=false', ...words]);
  const url = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (text: string) => {
      const address = /(http:\S+)\s/.exec((printed += text))?.[1];
      if (address) resolve(address);
    });
    void finished.then(({ stderr }) => reject(new Error(`The web host ended:\n${stderr}`)));
  });
  const { origin, hash } = new URL(url);
  return {
    url,
    origin,
    token: new URLSearchParams(hash.slice(1)).get('token')!,
    child,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return finished;
    },
  };
}
