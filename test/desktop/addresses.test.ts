import { expect, test } from 'vitest';
import { isOurPage, pageAddress, webLink } from '../../src-main/desktop/addresses.ts';

test('only https links go to the browser', () => {
  expect(webLink('HTTPS://example.test/a b')).toBe('https://example.test/a%20b');
  const others = ['http://example.test', 'file:///etc/hosts', 'javascript:1', 'ssh://example.test', 'https:', 'text'];
  expect(others.filter(webLink)).toEqual([]);
});

test('the page is recognised with any folder, and no other address is', () => {
  const address = pageAddress('/work/a#b&c=d');
  expect(isOurPage(address)).toBe(true);
  expect(new URLSearchParams(new URL(address).hash.slice(1)).get('folder')).toBe('/work/a#b&c=d');
  const others = ['groundplan://window/assets/icon.svg', 'groundplan://window.example.test/', 'about:blank', undefined];
  expect(others.filter(isOurPage)).toEqual([]);
});
