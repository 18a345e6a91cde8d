export interface WellKnownProvider {
  readonly source: string;
  readonly label: string;
  readonly about: string;
  /** The first content of its `provider` block. Missing for a provider that needs no settings. */
  readonly settings?: readonly string[];
}

/** What a project without providers is offered. Any other can be added by its source. */
export const WELL_KNOWN_PROVIDERS: readonly WellKnownProvider[] = [
  { source: 'hashicorp/aws', label: 'AWS', about: 'Amazon Web Services', settings: [] },
  { source: 'hashicorp/azurerm', label: 'Azure', about: 'Microsoft Azure', settings: ['features {}'] },
  { source: 'hashicorp/google', label: 'Google Cloud', about: 'Google Cloud Platform', settings: [] },
  { source: 'hashicorp/kubernetes', label: 'Kubernetes', about: 'Objects in a cluster', settings: [] },
  { source: 'hashicorp/helm', label: 'Helm', about: 'Charts in a cluster', settings: [] },
  { source: 'cloudflare/cloudflare', label: 'Cloudflare', about: 'DNS, caching and workers', settings: [] },
  { source: 'integrations/github', label: 'GitHub', about: 'Repositories and teams', settings: [] },
  { source: 'hashicorp/random', label: 'Random', about: 'Names, ids and passwords' },
  { source: 'hashicorp/local', label: 'Local', about: 'Files on this computer' },
  { source: 'hashicorp/tls', label: 'TLS', about: 'Keys and certificates' },
  { source: 'hashicorp/time', label: 'Time', about: 'Timestamps, rotation and waiting' },
  { source: 'hashicorp/archive', label: 'Archive', about: 'Zip files' },
];
