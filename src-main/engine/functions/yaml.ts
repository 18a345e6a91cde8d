import { isWhollyKnown } from '../values/inspect.ts';
import { DYNAMIC, STRING } from '../values/type.ts';
import { stringValue, unknownValue } from '../values/value.ts';
import { anyParameter, define, stringParameter, textOf, type Family } from './define.ts';
import { decodeYaml } from './yaml-decode.ts';
import { encodeYaml } from './yaml-encode.ts';

export const yamlFunctions: Family = {
  yamldecode: define({
    parameters: [stringParameter('src')],
    returns: DYNAMIC,
    mayBeNull: true,
    call: ([text]) => decodeYaml(textOf(text)),
  }),

  yamlencode: define({
    parameters: [anyParameter('value', { allowNull: true, allowDynamic: true })],
    returns: STRING,
    mayBeNull: true,
    call: ([value]) => (isWhollyKnown(value) ? stringValue(encodeYaml(value)) : unknownValue(STRING)),
  }),
};
