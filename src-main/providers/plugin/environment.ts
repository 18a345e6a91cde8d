/** Public, and the same for every provider: it only tells the plugin that a person did not start it. */
const MAGIC_COOKIE = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';

/** What would change the handshake when we run inside a plugin ourselves, or turn a child Electron into Node. */
const WITHHELD = new Set([
  'ELECTRON_RUN_AS_NODE',
  'PLUGIN_CLIENT_CERT',
  'PLUGIN_MULTIPLEX_GRPC',
  'PLUGIN_UNIX_SOCKET_DIR',
  'PLUGIN_UNIX_SOCKET_GROUP',
  'TF_REATTACH_PROVIDERS',
]);

export interface PluginSettings {
  readonly providerType: string;
  readonly socketFolder: string | undefined;
  readonly clientCertificate: string | undefined;
  readonly makesSchema: boolean;
  readonly logs: boolean;
}

export function pluginEnvironment(inherited: NodeJS.ProcessEnv, settings: PluginSettings): NodeJS.ProcessEnv {
  const ownLogLevel = `TF_LOG_PROVIDER_${settings.providerType.toUpperCase().replaceAll('-', '_')}`;
  return {
    // Go spends half of a large schema call collecting garbage. This trades a quarter more memory for that.
    ...(settings.makesSchema && { GOGC: '300' }),
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => !WITHHELD.has(name.toUpperCase()))),
    // Providers log at trace level unless told otherwise, which halves their speed.
    ...(!settings.logs && { TF_LOG_SDK: 'off', [ownLogLevel]: 'off' }),
    TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
    PLUGIN_PROTOCOL_VERSIONS: '5,6',
    PLUGIN_MIN_PORT: '10000',
    PLUGIN_MAX_PORT: '25000',
    PLUGIN_UNIX_SOCKET_DIR: settings.socketFolder,
    PLUGIN_CLIENT_CERT: settings.clientCertificate,
  };
}
