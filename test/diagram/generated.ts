import * as fc from 'fast-check';

const TYPES = [
  'aws_instance',
  'aws_lambda_function',
  'aws_s3_bucket',
  'aws_sqs_queue',
  'aws_db_instance',
  'acme_thing',
];

/** Two networks of two subnets, and resources that sit in them or not and refer to earlier ones. */
export const generatedProject = fc
  .array(
    fc.record({
      type: fc.constantFrom(...TYPES),
      subnets: fc.uniqueArray(fc.nat(3), { maxLength: 2 }),
      reads: fc.array(fc.nat(), { maxLength: 3 }),
    }),
    { minLength: 1, maxLength: 40, size: 'max' },
  )
  .map((blocks) => {
    const networks = [0, 1].map((index) => `resource "aws_vpc" "v${index}" {}`);
    const subnets = [0, 1, 2, 3].map(
      (index) => `resource "aws_subnet" "s${index}" { vpc_id = aws_vpc.v${index >> 1}.id }`,
    );
    const resources = blocks.map(({ type, subnets: places, reads }, index) => {
      const earlier = index === 0 ? [] : reads.map((pick) => `${blocks[pick % index]!.type}.r${pick % index}.id`);
      const placement = places.map((place) => `aws_subnet.s${place}.id`);
      return `resource "${type}" "r${index}" {\n  subnet_ids = [${placement.join()}]\n  uses = [${earlier.join()}]\n}`;
    });
    return [...networks, ...subnets, ...resources].join('\n');
  });
