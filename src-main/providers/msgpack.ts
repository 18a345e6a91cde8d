// Values in the msgpack form that providers use. The type directs both ways, as the bytes do not carry it.
export { decodeValue } from './msgpack/decode.ts';
export { encodeValue } from './msgpack/encode.ts';
