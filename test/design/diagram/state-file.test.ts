import { expect, test } from 'vitest';
import { EMPTY_DIAGRAM } from '../../../shared/diagram/model.ts';
import { readForeignFile } from '../../../src-main/design/diagram/foreign/read.ts';
import { edgesIn, parentsIn, viewOf } from '../../diagram/drawn.ts';

function stored(type: string, attributes: object, ...dependencies: string[]) {
  const provider = 'provider["registry.terraform.io/hashicorp/aws"]';
  return { mode: 'managed', type, name: 'a', provider, instances: [{ schema_version: 0, attributes, dependencies }] };
}

test('the ids in a state nest its resources, and its other values stay out of the diagram', () => {
  const resources = [
    stored('aws_vpc', { id: 'vpc-1', cidr_block: '10.0.0.0/16' }),
    stored('aws_subnet', { id: 'subnet-1', vpc_id: 'vpc-1' }, 'aws_vpc.a'),
    stored('aws_db_instance', { id: 'db-1', engine: 'postgres', password: 'hunter-two' }),
    stored('aws_instance', { id: 'i-1', subnet_id: 'subnet-1' }, 'aws_db_instance.a', 'aws_subnet.a', 'aws_vpc.a'),
  ];
  const text = JSON.stringify({
    version: 4,
    terraform_version: '1.5.7',
    serial: 1,
    lineage: 'l',
    outputs: {},
    resources,
  });
  const { diagram } = readForeignFile('terraform.tfstate', text, EMPTY_DIAGRAM);
  const view = viewOf(diagram);
  expect(parentsIn(view)).toMatchObject({ 'aws_subnet.a': 'aws_vpc.a', 'aws_instance.a': 'aws_subnet.a' });
  expect(edgesIn(view)).toEqual(['aws_instance.a -> aws_db_instance.a']);
  expect(JSON.stringify(diagram)).toContain('postgres');
  expect(JSON.stringify(diagram)).not.toContain('hunter');
});
