import { quoteText } from '../values/text.ts';
import { STRING } from '../values/type.ts';
import { stringValue } from '../values/value.ts';
import type { FunctionContext } from './context.ts';
import {
  define,
  impure,
  integerOf,
  numberParameter,
  stringParameter,
  textFunction,
  textOf,
  type Family,
} from './define.ts';
import { readChunks } from './file-access.ts';
import { loadPackage } from './lazy-packages.ts';
import { rsaDecrypt } from './rsa.ts';
import { FunctionError, type FunctionSpec } from './spec.ts';

const BCRYPT = { defaultCost: 10, minCost: 4, maxCost: 31, maxBytes: 72 };

/** Each also has a twin for files, whose name starts with `file`. */
const HASHES = [
  ['md5', 'md5', 'hex'],
  ['sha1', 'sha1', 'hex'],
  ['sha256', 'sha256', 'hex'],
  ['sha512', 'sha512', 'hex'],
  ['base64sha256', 'sha256', 'base64'],
  ['base64sha512', 'sha512', 'base64'],
] as const;

/** From RFC 9562. */
const UUID_NAMESPACES = new Map([
  ['dns', '6ba7b810-9dad-11d1-80b4-00c04fd430c8'],
  ['url', '6ba7b811-9dad-11d1-80b4-00c04fd430c8'],
  ['oid', '6ba7b812-9dad-11d1-80b4-00c04fd430c8'],
  ['x500', '6ba7b814-9dad-11d1-80b4-00c04fd430c8'],
]);
const DASHED = '([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})';
const UUID = new RegExp(`^(?:(?:urn:uuid:)?${DASHED}|.${DASHED}.|([0-9a-f]{32}))$`, 'i');

function digest(algorithm: string, chunks: Iterable<string | Buffer>): Buffer {
  const hash = loadPackage('node:crypto').createHash(algorithm);
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest();
}

function uuidV5(namespace: string, name: string): string {
  const digits = UUID.exec(UUID_NAMESPACES.get(namespace) ?? namespace)
    ?.slice(1)
    .join('');
  if (digits === undefined)
    throw new FunctionError(`${quoteText(namespace)} is not a UUID, "dns", "url", "oid" or "x500"`, 0);
  const bytes = digest('sha1', [Buffer.from(digits.replaceAll('-', ''), 'hex'), name]);
  bytes[6] = (bytes.readUInt8(6) & 0x0f) | 0x50;
  bytes[8] = (bytes.readUInt8(8) & 0x3f) | 0x80;
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const bcrypt = define({
  parameters: [stringParameter('str')],
  variadic: numberParameter('cost'),
  returns: STRING,
  call([password, costValue, ...extra]) {
    if (extra.length > 0) throw new FunctionError('it takes one or two arguments');
    const cost = costValue === undefined ? BCRYPT.defaultCost : integerOf(costValue, 1);
    if (cost > BCRYPT.maxCost) throw new FunctionError(`it must not be above ${BCRYPT.maxCost}`, 1);
    if (Buffer.byteLength(textOf(password)) > BCRYPT.maxBytes) {
      throw new FunctionError(`it must not be longer than ${BCRYPT.maxBytes} bytes`, 0);
    }
    const hash = loadPackage('bcryptjs').hashSync(textOf(password), cost < BCRYPT.minCost ? BCRYPT.defaultCost : cost);
    // The two revisions differ only for passwords longer than those allowed.
    return stringValue(`$2a$${hash.slice('$2b$'.length)}`);
  },
});

export function cryptoFunctions(context: FunctionContext): Family {
  const hashes = HASHES.flatMap(([name, algorithm, encoding]): [string, FunctionSpec][] => [
    [name, textFunction(['str'], (text) => digest(algorithm, [text]).toString(encoding))],
    [`file${name}`, textFunction(['path'], (path) => digest(algorithm, readChunks(path, context)).toString(encoding))],
  ]);
  return {
    ...Object.fromEntries(hashes),
    bcrypt: impure(context.pure, bcrypt),
    uuid: impure(
      context.pure,
      textFunction([], () => loadPackage('node:crypto').randomUUID()),
    ),
    uuidv5: textFunction(['namespace', 'name'], uuidV5),
    rsadecrypt: textFunction(['ciphertext', 'privatekey'], rsaDecrypt),
  };
}
