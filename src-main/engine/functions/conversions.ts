// Functions that change a value's type or its marks.
import { transformValue } from '../values/inspect.ts';
import { EPHEMERAL, SENSITIVE, withMarks, withoutMarks } from '../values/marks.ts';
import { BOOL, DYNAMIC, listType, mapType, NUMBER, setType, STRING, type Type } from '../values/type.ts';
import { boolValue, nullValue, unknownValue, type Value } from '../values/value.ts';
import { ANY_STATE, anyParameter, define, MARKS, type Family } from './define.ts';
import { convertArgument } from './shapes.ts';
import { FunctionError, type FunctionSpec } from './spec.ts';

const anyValue = anyParameter('value', { ...ANY_STATE, ...MARKS });

function conversionTo(type: Type): FunctionSpec {
  return define({
    parameters: [anyParameter('v', { allowNull: true, allowMarks: true, allowDynamic: true })],
    returns([value]) {
      // The body never sees an unknown, but its type may already rule the conversion out.
      if (value.kind === 'unknown') convertArgument(value, type, 0);
      return type;
    },
    mayBeNull: true,
    call: ([value]) => convertArgument(value, type, 0),
  });
}

function keepingType(change: (value: Value) => Value): FunctionSpec {
  return define({
    parameters: [anyValue],
    returns: ([{ type }]) => type,
    mayBeNull: true,
    call: ([value]) => change(value),
  });
}

function nullIfEphemeral(value: Value): Value {
  const otherMarks = value.marks & ~EPHEMERAL;
  if (value.kind === 'unknown') return withMarks(unknownValue(value.type), otherMarks);
  return value.marks & EPHEMERAL ? withMarks(nullValue(value.type), otherMarks) : value;
}

function retired(replacement: string): FunctionSpec {
  const refuse = (): never => {
    throw new FunctionError(`this function was retired in Terraform 0.12; write ${replacement} instead`);
  };
  return define({ parameters: [], variadic: anyParameter('vals', ANY_STATE), returns: refuse, call: refuse });
}

export const conversionFunctions: Family = {
  tostring: conversionTo(STRING),
  tonumber: conversionTo(NUMBER),
  tobool: conversionTo(BOOL),
  tolist: conversionTo(listType(DYNAMIC)),
  toset: conversionTo(setType(DYNAMIC)),
  tomap: conversionTo(mapType(DYNAMIC)),
  list: retired('tolist([...])'),
  map: retired('tomap({...})'),

  sensitive: keepingType((value) => withMarks(value, SENSITIVE)),
  nonsensitive: keepingType((value) => withoutMarks(value, SENSITIVE)),
  ephemeralasnull: keepingType((value) => transformValue(value, nullIfEphemeral)),

  issensitive: define({
    parameters: [anyValue],
    returns: BOOL,
    call: ([value]) => (value.kind === 'unknown' ? unknownValue(BOOL) : boolValue((value.marks & SENSITIVE) !== 0)),
  }),
};
