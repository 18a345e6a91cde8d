// Protocol buffer messages, addressed by field number. Reading copies nothing and decodes a field only when asked.
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

/** Fields by number. A list repeats its field, and `undefined` leaves it out. */
export interface Fields {
  readonly [field: number]: FieldValue | readonly FieldValue[] | undefined;
}
type FieldValue = string | number | boolean | Uint8Array | Fields;

function isList(value: FieldValue | readonly FieldValue[]): value is readonly FieldValue[] {
  return Array.isArray(value);
}

function writeField(writer: BinaryWriter, field: number, value: Fields[number]): void {
  if (value === undefined) return;
  if (typeof value === 'number') writer.tag(field, WireType.Varint).int64(value);
  else if (typeof value === 'boolean') writer.tag(field, WireType.Varint).bool(value);
  else if (typeof value === 'string') writer.tag(field, WireType.LengthDelimited).string(value);
  else if (value instanceof Uint8Array) writer.tag(field, WireType.LengthDelimited).bytes(value);
  else if (isList(value)) for (const element of value) writeField(writer, field, element);
  else writeFields(writer.tag(field, WireType.LengthDelimited).fork(), value).join();
}

function writeFields(writer: BinaryWriter, fields: Fields): BinaryWriter {
  for (const field of Object.keys(fields).map(Number)) writeField(writer, field, fields[field]);
  return writer;
}

export function encodeMessage(fields: Fields): Uint8Array {
  return writeFields(new BinaryWriter(), fields).finish();
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A field that is missing reads as its type's zero, as the format prescribes. */
export class Message {
  readonly #numbers: (number | undefined)[] = [];
  readonly #chunks: (Uint8Array[] | undefined)[] = [];

  constructor(bytes: Uint8Array) {
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
      const [field, wireType] = reader.tag();
      if (wireType === WireType.Varint) this.#numbers[field] = Number(reader.int64());
      else if (wireType === WireType.LengthDelimited) (this.#chunks[field] ??= []).push(reader.bytes());
      else reader.skip(wireType, field);
    }
  }

  has(field: number): boolean {
    return this.#numbers[field] !== undefined || this.#chunks[field] !== undefined;
  }

  integer(field: number): number {
    return this.#numbers[field] ?? 0;
  }

  flag(field: number): boolean {
    return this.integer(field) !== 0;
  }

  /** Undefined when empty. */
  bytes(field: number): Uint8Array | undefined {
    const bytes = this.#chunks[field]?.at(-1);
    return bytes?.length ? bytes : undefined;
  }

  text(field: number): string {
    return utf8.decode(this.bytes(field));
  }

  message(field: number): Message {
    return new Message(this.bytes(field) ?? new Uint8Array());
  }

  messages(field: number): Message[] {
    return (this.#chunks[field] ?? []).map((bytes) => new Message(bytes));
  }
}
