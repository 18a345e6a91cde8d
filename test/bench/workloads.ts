// The projects that the benchmark of whole commands runs.
export interface Workload {
  readonly name: string;
  readonly text?: string;
  /** The folder of a repository, and the root module inside it. */
  readonly repository?: { readonly folder: string; readonly root: string };
  readonly needsAws?: true;
  /** Untimed commands that come first, in every run. */
  readonly before?: readonly (readonly string[])[];
  readonly timed: readonly string[];
  /** Groundplan starts with empty caches. */
  readonly cold?: true;
  /** How many times faster than the faster peer Groundplan should be. */
  readonly goal: number;
}

export const PLAN = ['plan'];
const APPLY = ['apply', '-auto-approve'];

const PROVIDER = 'provider "aws" {\n  s3_use_path_style = true\n}\n';

function buckets(count: number): string {
  return `${PROVIDER}
    resource "aws_s3_bucket" "all" {
      count         = ${count}
      bucket_prefix = "bench-\${count.index}-"
    }
    resource "aws_s3_bucket_versioning" "all" {
      for_each = { for index, bucket in aws_s3_bucket.all : index => bucket }
      bucket   = each.value.id
      versioning_configuration { status = "Enabled" }
    }`;
}

/** Two counted blocks; each instance of the second reads one of the first. */
function pairs(type: 'null_resource' | 'terraform_data', instances: number): string {
  const read = `${type}.first[count.index].id`;
  return `
    resource "${type}" "first" { count = ${instances / 2} }
    resource "${type}" "second" {
      count = ${instances / 2}
      ${type === 'null_resource' ? `triggers = { first = ${read} }` : `input = ${read}`}
    }`;
}

export function workloads(vpcRepository: string | undefined): readonly Workload[] {
  const bucket = { text: buckets(1), needsAws: true } as const;
  const vpc = vpcRepository === undefined ? [] : [{ folder: vpcRepository, root: 'examples/complete' }];
  return [
    { name: 'plan one bucket', ...bucket, timed: PLAN, goal: 4 },
    { name: 'plan 100 buckets', text: buckets(100), needsAws: true, timed: PLAN, goal: 3 },
    ...vpc.map((repository): Workload => ({
      name: 'plan the VPC example',
      repository,
      needsAws: true,
      timed: PLAN,
      goal: 4,
    })),
    { name: 'plan 1,000 null_resource', text: pairs('null_resource', 1000), timed: PLAN, goal: 4 },
    { name: 'apply 1,000 null_resource', text: pairs('null_resource', 1000), timed: APPLY, goal: 5 },
    { name: 'plan 1,000 terraform_data', text: pairs('terraform_data', 1000), timed: PLAN, goal: 8 },
    { name: 'plan 10,000 terraform_data', text: pairs('terraform_data', 10_000), timed: PLAN, goal: 30 },
    { name: 'plan one terraform_data', text: 'resource "terraform_data" "one" {}', timed: PLAN, goal: 1 / 3 },
    { name: 'one bucket: init', ...bucket, timed: ['init'], goal: 1 },
    { name: 'one bucket: init with empty caches', ...bucket, timed: ['init'], cold: true, goal: 1 },
    { name: 'one bucket: plan with empty caches', ...bucket, timed: PLAN, cold: true, goal: 1 },
    { name: 'one bucket: plan with nothing to change', ...bucket, before: [APPLY], timed: PLAN, goal: 1 },
    { name: 'one bucket: destroy', ...bucket, before: [APPLY], timed: ['destroy', '-auto-approve'], goal: 1 },
  ];
}
