// Connections to state stores, with the user's proxies and certificate authorities.
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { createSecureContext, type SecureContext } from 'node:tls';
import { trustedAuthorities } from '../../install/network/trust.ts';

export interface TlsSettings {
  /** All three are PEM text. */
  readonly authority?: string | undefined;
  readonly certificate?: string | undefined;
  readonly key?: string | undefined;
  readonly insecure?: boolean | undefined;
}

export interface Agents {
  readonly httpAgent: HttpAgent;
  readonly httpsAgent: HttpsAgent;
}

/** Go programs never send these through a proxy, and people's settings rely on that. */
const NEVER_PROXIED = ['localhost', '127.0.0.1', '::1'];

export function createAgents(environment: NodeJS.ProcessEnv, tls: TlsSettings = {}): Agents {
  const proxyEnv = {
    HTTP_PROXY: environment.HTTP_PROXY || environment.http_proxy,
    HTTPS_PROXY: environment.HTTPS_PROXY || environment.https_proxy,
    NO_PROXY: [environment.NO_PROXY || environment.no_proxy || [], NEVER_PROXIED].flat().join(','),
  };
  const httpsAgent = new HttpsAgent({ keepAlive: true, proxyEnv, rejectUnauthorized: !tls.insecure });
  const connect = httpsAgent.createConnection.bind(httpsAgent);
  let secureContext: SecureContext | undefined;
  // Loading the authorities is slow, so it is done once, and not at all for a store without TLS.
  httpsAgent.createConnection = (options, done) => {
    const ca = (): string[] => [...trustedAuthorities(environment), ...(tls.authority ? [tls.authority] : [])];
    secureContext ??= createSecureContext({ ca: ca(), cert: tls.certificate, key: tls.key });
    return connect(Object.assign(options, { secureContext }), done);
  };
  return { httpAgent: new HttpAgent({ keepAlive: true, proxyEnv }), httpsAgent };
}

export function closeAgents({ httpAgent, httpsAgent }: Agents): Promise<void> {
  httpAgent.destroy();
  httpsAgent.destroy();
  return Promise.resolve();
}
