import type { AwsSettings } from '../aws/credentials.ts';
import { AWS_SHAPE } from '../aws/shape.ts';
import { invalidSetting } from '../backend.ts';
import type { Settings } from '../settings.ts';

export const S3_SHAPE = {
  ...AWS_SHAPE,
  bucket: 'string',
  key: 'string',
  workspace_key_prefix: 'string',
  use_lockfile: 'bool',
  dynamodb_table: 'string',
  endpoints: { s3: 'string', dynamodb: 'string', iam: 'string', sts: 'string' },
  use_path_style: 'bool',
  skip_region_validation: 'bool',
  skip_s3_checksum: 'bool',
  encrypt: 'bool',
  kms_key_id: 'string',
  sse_customer_key: 'string',
  acl: 'string',
  state_tags: 'map',
  lock_tags: 'map',
  // The earlier names of settings above.
  endpoint: 'string',
  dynamodb_endpoint: 'string',
  iam_endpoint: 'string',
  sts_endpoint: 'string',
  force_path_style: 'bool',
  shared_credentials_file: 'string',
  role_arn: 'string',
  session_name: 'string',
  external_id: 'string',
  assume_role_duration_seconds: 'number',
  assume_role_policy: 'string',
  assume_role_policy_arns: 'set',
  assume_role_tags: 'map',
  assume_role_transitive_tag_keys: 'set',
} as const;

export type S3Settings = Settings<typeof S3_SHAPE>;

function earlierRole(settings: S3Settings): AwsSettings['assume_role'] {
  if (!settings.role_arn) return undefined;
  if (settings.assume_role) throw invalidSetting('Give "role_arn" inside "assume_role" or beside it, not both.');
  const seconds = settings.assume_role_duration_seconds;
  return {
    role_arn: settings.role_arn,
    session_name: settings.session_name,
    external_id: settings.external_id,
    duration: seconds ? `${seconds}s` : undefined,
    policy: settings.assume_role_policy,
    policy_arns: settings.assume_role_policy_arns,
    tags: settings.assume_role_tags,
    transitive_tag_keys: settings.assume_role_transitive_tag_keys,
  };
}

export function withPresentNames(settings: S3Settings): S3Settings {
  const { endpoints, shared_credentials_file: credentialsFile } = settings;
  return {
    ...settings,
    assume_role: earlierRole(settings) ?? settings.assume_role,
    use_path_style: settings.use_path_style ?? settings.force_path_style,
    shared_credentials_files: settings.shared_credentials_files ?? (credentialsFile ? [credentialsFile] : undefined),
    endpoints: {
      s3: endpoints?.s3 ?? settings.endpoint,
      dynamodb: endpoints?.dynamodb ?? settings.dynamodb_endpoint,
      sts: endpoints?.sts ?? settings.sts_endpoint,
    },
  };
}
