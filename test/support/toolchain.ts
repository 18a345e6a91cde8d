// The real programs that tests run. Each is installed into the user's cache when it is first asked for.
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { condaEnvironment, installOnce } from '../../bin/lib/install-once.js';
import { scratchFolder } from './scratch.ts';

export const TOFU_VERSION = '1.11.5';

export const PROVIDER_VERSIONS = {
  'hashicorp/archive': '2.8.0',
  'hashicorp/aws': '6.46.0',
  'hashicorp/azurerm': '4.74.0',
  'hashicorp/cloudinit': '2.4.0',
  'hashicorp/external': '2.4.0',
  'hashicorp/google': '7.33.0',
  'hashicorp/http': '3.6.0',
  'hashicorp/local': '2.9.0',
  'hashicorp/null': '3.3.0',
  'hashicorp/random': '3.9.0',
  'hashicorp/time': '0.14.0',
  'hashicorp/tls': '4.3.0',
  'cyrilgdn/postgresql': '1.26.0',
  'mastercard/restapi': '3.0.0',
} as const;

/** As in the names of provider packages: `linux_amd64`. */
export const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;

/** The path of a program from conda-forge: `condaProgram('opa', 'opa=1.17')`, `condaProgram('sshd', 'openssh')`. */
export function condaProgram(program: string, ...packages: string[]): string {
  const wanted = packages.length > 0 ? packages : [program];
  const folder = condaEnvironment(wanted[0]!.replace(/[=<>].*/, ''), wanted);
  const found = ['bin', 'sbin'].map((name) => join(folder, name, program)).find((path) => existsSync(path));
  if (found === undefined) throw new Error(`${wanted.join(' ')} has no program named ${program}.`);
  return found;
}

function installMirror(): string {
  const providers = Object.entries(PROVIDER_VERSIONS);
  const packages = providers.map(([source, version]) => `terraform-provider-${basename(source)}=${version}`);
  const installed = condaEnvironment('providers', packages);
  return installOnce('mirror', packages, (mirror) => {
    for (const [source, version] of providers) {
      // conda-forge files every provider under hashicorp/, whoever publishes it.
      const from = join(installed, 'plugins/registry.terraform.io/hashicorp', basename(source), version, PLATFORM);
      for (const host of ['registry.opentofu.org', 'registry.terraform.io']) {
        const to = join(mirror, host, source, version, PLATFORM);
        mkdirSync(to, { recursive: true });
        for (const file of readdirSync(from)) linkSync(join(from, file), join(to, file));
      }
    }
  });
}

function onPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

function findChromium(): string {
  const found = process.env.GROUNDPLAN_TEST_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (found !== undefined) return found;
  if (process.getuid?.() !== 0 || onPath('apt-get') === undefined) {
    throw new Error('Browser tests need Chromium. Install it, or name it in GROUNDPLAN_TEST_CHROMIUM.');
  }
  console.error('Installing Chromium from Debian.');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const words of [['update'], ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation']]) {
    execFileSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...words], { env, stdio: ['ignore', 2, 2] });
  }
  return '/usr/bin/chromium';
}

function writeCliConfig(mirror: string): string {
  const path = join(scratchFolder(), 'cli.tfrc');
  writeFileSync(path, `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(mirror)}\n  }\n}\n`);
  return path;
}

export const toolchain = {
  get tofu(): string {
    return condaProgram('tofu', `opentofu=${TOFU_VERSION}`);
  },
  /** An unpacked filesystem mirror, with each provider under both public registries' names. */
  get mirror(): string {
    return installMirror();
  },
  /** A CLI configuration that takes providers from the mirror and nowhere else. */
  get cliConfig(): string {
    return writeCliConfig(installMirror());
  },
  get moto(): string {
    return condaProgram('moto_server', 'moto=5.1', 'flask', 'flask-cors', 'python=3.12');
  },
  /** The server; `initdb` and `psql` lie beside it. */
  get postgres(): string {
    return condaProgram('postgres', 'postgresql=18');
  },
  get chromium(): string {
    return findChromium();
  },
};

/** The program of a provider in the mirror. */
export function providerBinary(source: keyof typeof PROVIDER_VERSIONS): string {
  const folder = join(toolchain.mirror, 'registry.opentofu.org', source, PROVIDER_VERSIONS[source], PLATFORM);
  return join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('terraform-provider-'))!,
  );
}

/** Installs everything now, so that no test spends its time limit on it. */
export function installToolchain(): void {
  Object.values(toolchain);
}

/** For the Azure and Google providers, which tests only ask for their schemas: no real account is within their reach. */
export const NO_AZURE_OR_GOOGLE = {
  ARM_CLIENT_ID: 'test',
  ARM_CLIENT_SECRET: 'test',
  ARM_METADATA_HOSTNAME: '127.0.0.1:9',
  ARM_USE_CLI: 'false',
  ARM_USE_MSI: 'false',
  GOOGLE_OAUTH_ACCESS_TOKEN: 'test',
  GCE_METADATA_HOST: '127.0.0.1:9',
  HTTPS_PROXY: 'http://127.0.0.1:9',
};

let sharedCache: string | undefined;

/**
 * An environment with nothing of the developer's but `PATH`: a new home and data folder, providers from the mirror
 * only, and cloud SDKs pointed at a closed loopback port. Tests in `quick` get an empty mirror, and install nothing.
 */
export function testEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const home = scratchFolder();
  sharedCache ??= scratchFolder();
  return {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    TMPDIR: dirname(home),
    LANG: 'C.UTF-8',
    GROUNDPLAN_DATA_DIR: join(home, 'data'),
    GROUNDPLAN_CACHE_DIR: sharedCache,
    TF_CLI_CONFIG_FILE: process.env.GROUNDPLAN_TEST_QUICK ? writeCliConfig(scratchFolder()) : toolchain.cliConfig,
    CHECKPOINT_DISABLE: '1',
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_REGION: 'eu-central-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
    METADATA_SERVER_DETECTION: 'none',
    ...extra,
  };
}
