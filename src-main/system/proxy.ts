// People's proxy variables are written for Go programs such as OpenTofu. Node's clients need them spelled out.
const THIS_MACHINE = 'localhost,127.0.0.1,::1,[::1]';
const IPV4_NETWORK = /^(\d+(?:\.\d+){3})\/(\d+)$/;

/** `10.0.0.0/8` is `10.0.0.0-10.255.255.255`. */
function addressRange(address: string, prefixLength: number): string {
  const octets = address.split('.').map((octet, index) => {
    const hostBits = 0xff >> Math.min(Math.max(prefixLength - 8 * index, 0), 8);
    return { first: Number(octet) & ~hostBits, last: Number(octet) | hostBits };
  });
  return `${octets.map(({ first }) => first).join('.')}-${octets.map(({ last }) => last).join('.')}`;
}

function spelledOut(exemption: string): string[] {
  const [, address, prefixLength] = IPV4_NETWORK.exec(exemption) ?? [];
  if (address !== undefined) return [addressRange(address, Number(prefixLength))];
  // A domain stands for its subdomains too.
  return /^\w/.test(exemption) ? [exemption, `.${exemption}`] : [exemption];
}

export function proxyVariables(
  environment: NodeJS.ProcessEnv,
): Readonly<Record<'HTTP_PROXY' | 'HTTPS_PROXY' | 'NO_PROXY', string>> {
  const variable = (name: string): string => environment[name] || environment[name.toLowerCase()] || '';
  const withScheme = (proxy: string): string => (proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`);
  const exemptions = `${variable('NO_PROXY')},${THIS_MACHINE}`.split(/[\s,]+/).filter(Boolean);
  return {
    HTTP_PROXY: withScheme(variable('HTTP_PROXY')),
    HTTPS_PROXY: withScheme(variable('HTTPS_PROXY')),
    NO_PROXY: exemptions.includes('*') ? '*' : exemptions.flatMap(spelledOut).join(),
  };
}
