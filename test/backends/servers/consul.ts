import { freePort, startServer } from '../../support/servers.ts';
import { condaProgram } from '../../support/toolchain.ts';

/** A Consul agent on loopback that keeps nothing and looks for no update. */
export async function startConsul() {
  const [http, server, serf] = [await freePort(), await freePort(), await freePort()];
  const ports = `ports { http = ${http} server = ${server} serf_lan = ${serf} serf_wan = -1 dns = -1 grpc = -1 }`;
  const address = `127.0.0.1:${http}`;
  // A session needs the node's health check, which comes a moment after the port opens.
  const isReady = () =>
    fetch(`http://${address}/v1/session/create`, { method: 'PUT' }).then(
      (response) => response.ok,
      () => false,
    );
  const words = ['agent', '-dev', '-bind', '127.0.0.1', '-hcl', ports, '-hcl', 'disable_update_check = true'];
  const stop = await startServer([condaProgram('consul', 'consul=1.7.3'), ...words], isReady, 'SIGKILL');
  return { address, environment: { CONSUL_HTTP_ADDR: address }, stop };
}
