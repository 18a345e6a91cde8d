// The DynamoDB table: a row for each lock, and one with the MD5 digest of each state.
import { DynamoDB } from '@aws-sdk/client-dynamodb';
import type { ClientConfig } from '../aws/connect.ts';
import { isNamed } from './bucket.ts';

type Column = 'Info' | 'Digest';

export interface LockTable {
  get(id: string, column: Column): Promise<string | undefined>;
  put(id: string, column: Column, value: string): Promise<void>;
  /** False if there is such a row already. */
  create(id: string, info: string): Promise<boolean>;
  /** With `info`, only a row that still holds it. */
  delete(id: string, info?: string): Promise<void>;
}

async function unlessConditionFails(attempt: Promise<unknown>): Promise<boolean> {
  try {
    await attempt;
    return true;
  } catch (thrown) {
    if (isNamed(thrown, 'ConditionalCheckFailedException')) return false;
    throw thrown;
  }
}

export function openTable(TableName: string, config: ClientConfig): LockTable {
  const dynamo = new DynamoDB(config);
  return {
    async get(id, column) {
      const { Item } = await dynamo.getItem({ TableName, Key: { LockID: { S: id } }, ConsistentRead: true });
      return Item && (Item[column]?.S ?? '');
    },

    async put(id, column, value) {
      await dynamo.putItem({ TableName, Item: { LockID: { S: id }, [column]: { S: value } } });
    },

    create(id, info) {
      const Item = { LockID: { S: id }, Info: { S: info } };
      return unlessConditionFails(
        dynamo.putItem({ TableName, Item, ConditionExpression: 'attribute_not_exists(LockID)' }),
      );
    },

    async delete(id, info) {
      const condition = info
        ? { ConditionExpression: 'Info = :info', ExpressionAttributeValues: { ':info': { S: info } } }
        : {};
      await unlessConditionFails(dynamo.deleteItem({ TableName, Key: { LockID: { S: id } }, ...condition }));
    },
  };
}
