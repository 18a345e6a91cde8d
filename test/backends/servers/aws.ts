import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { S3 } from '@aws-sdk/client-s3';
import { startMoto } from '../../support/servers.ts';

/** moto, with the bucket `harbour` and the lock table `locks`. */
export async function startAwsState() {
  const moto = await startMoto();
  const config = {
    endpoint: moto.endpoint,
    region: 'eu-central-1',
    credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
  };
  const [s3, dynamo] = [new S3({ ...config, forcePathStyle: true }), new DynamoDB(config)];
  await s3.createBucket({ Bucket: 'harbour', CreateBucketConfiguration: { LocationConstraint: 'eu-central-1' } });
  await dynamo.createTable({
    TableName: 'locks',
    BillingMode: 'PAY_PER_REQUEST',
    KeySchema: [{ AttributeName: 'LockID', KeyType: 'HASH' }],
    AttributeDefinitions: [{ AttributeName: 'LockID', AttributeType: 'S' }],
  });
  const settings = 'bucket = "harbour"\nregion = "eu-central-1"\nuse_path_style = true\nskip_metadata_api_check = true';
  return { ...moto, config, s3, dynamo, settings };
}
