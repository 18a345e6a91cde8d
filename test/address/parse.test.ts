import { expect, test } from 'vitest';
import { printModuleInstance, printTarget } from '../../shared/address/instance.ts';
import { parseModuleInstance, parseProviderConfig, parseTarget } from '../../shared/address/parse.ts';
import { printProviderConfig } from '../../shared/address/provider.ts';

test.each(['a.b', 'data.a.b[3]', 'ephemeral.a.b', 'module.m', 'module.m["x.y\\n$${z}"].module.n[0].a.größe["é"]'])(
  '%s reads back as it is printed',
  (text) => expect(printTarget(parseTarget(text)!)).toBe(text),
);

test.each(['', 'a', 'a.b.c', 'a[0].b', 'a.b[0][1]', 'a.b[1.5]', 'a.b[-1]', 'a.b[c]', 'module', 'data.a', 'a.b + 1'])(
  '%j is no address',
  (text) => expect(parseTarget(text)).toBeUndefined(),
);

test('module instances and provider configurations', () => {
  expect(parseModuleInstance('')).toEqual([]);
  expect(printModuleInstance(parseModuleInstance('module.a[1].module.b')!)).toBe('module.a[1].module.b');
  expect(parseModuleInstance('module.a.b.c')).toBeUndefined();
  const text = 'module.a.provider["example.com/x/y"].west["k"]';
  expect(printProviderConfig(parseProviderConfig(text)!)).toBe(text);
  expect(parseProviderConfig('provider.aws')).toBeUndefined();
});
