import { test } from 'vitest';
import { CHARSET_NAMES } from '../../../src-main/engine/functions/charsets.ts';
import { scratchProject } from '../../support/project.ts';
import { expectAgreement, lines } from './evaluation.ts';
import { literal, seededRandom } from './random.ts';

const { below, pick, times, joined } = seededRandom();

test('letter case, over every cased letter', () => {
  const letters = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code)).filter((letter) =>
    /\p{Cased}|\p{CWCM}/u.test(letter),
  );
  const groups = Array.from({ length: Math.ceil(letters.length / 40) }, (_, index) =>
    letters.slice(index * 40, index * 40 + 40).join(' '),
  );
  return expectAgreement(
    groups.flatMap((text) => ['upper', 'lower', 'title'].map((name) => `base64encode(${name}(${literal(text)}))`)),
  );
});

test('characters, trimming and splitting', () => {
  const pieces = [..."ab _-'.\n\r\tΣß\u0301\u00a0\u0085\ufeff\u200d\ufe0f👩💻🇩🇪🏽", 'क्', 'षि', 'ក្', 'ក', 'กำ'];
  const text = () => literal(joined(8, pieces));
  const short = () => literal(joined(2, pieces));
  const calls = times(60, () => [
    ...['length', 'strrev', 'title', 'lower', 'trimspace', 'chomp', 'urlencode', 'jsonencode'].map(
      (name) => `${name}(${text()})`,
    ),
    ...['trim', 'trimprefix', 'trimsuffix', 'strcontains'].map((name) => `${name}(${text()}, ${short()})`),
    `substr(${text()}, ${below(12) - 6}, ${below(6) - 1})`,
    `split(${short()}, ${text()})`,
    `replace(${text()}, ${short()}, "$0-")`,
    `indent(${below(3)}, ${text()})`,
  ]);
  return expectAgreement(calls.flat());
});

test('format verbs', () => {
  const numbers = [
    '0',
    '-0',
    '1',
    '-7',
    '255',
    '100000',
    '1000000',
    '123456789',
    '1e21',
    '0.5',
    '2.5',
    '-0.00004',
    '0.000123456',
    '999.9996',
    '1 / 3',
    '1 / 0',
    '-1 / 0',
    'pow(2, 0.5)',
    '"12"',
  ];
  const others = ['"é😀x"', '"<a>"', '""', 'true', '"true"', 'null', '[1, "a"]', '{ a = 1 }'];
  const calls = times(1500, () => {
    const letter = pick([...'vvtbdoxXeEfgGsqz']);
    const verb = `%${joined(2, [...'0#-+ '])}${pick(['', '', '1', '9'])}${pick(['', '', '.', '.0', '.2', '.12'])}${pick(['', '', '', '[1]'])}${letter}`;
    return `format("<${verb}>", ${pick('vtsq'.includes(letter) && below(2) ? others : numbers)})`;
  });
  const templates = times(
    200,
    () =>
      `format("${joined(4, ['%s', '%%', '%[2]s', '%[1]s', '%[0]s', '%', 'x', '%5%'])}"${joined(2, [', "a"', ', "b"'])})`,
  );
  return expectAgreement([...calls, ...templates]);
});

test('regular expressions', () => {
  const pieces = [
    'a',
    'b',
    '.',
    '*',
    '+',
    '?',
    '|',
    '(a)',
    '(b*)',

    '^',
    '$',
    '\\b',
    '\\w',
    '[^a]',
    '(?i)',
    '(?m)',
    '{2}',
    '😀',
  ];
  const pattern = () => joined(2, pieces) + pick(['', '', '(?P<n>a)', '(?P<n>a)?(?P<m>.)']) + joined(2, pieces);
  const text = () => literal(joined(5, [...'aabA \n😀']));
  const calls = times(200, () => [
    `regex(${literal(pattern())}, ${text()})`,
    `regexall(${literal(pattern())}, ${text()})`,
    `replace(${text()}, ${literal(`/${pattern()}/`)}, ${literal(joined(3, ['$', '0', '1', 'n', '{1}', '{n', '-', '\\']))})`,
  ]);
  return expectAgreement(calls.flat());
});

test('character encodings', () =>
  expectAgreement([
    ...CHARSET_NAMES.map((name) => `textencodebase64("a", "${name.toUpperCase()}")`),
    ...[
      'US-ASCII',
      'UTF-8',
      'UTF-16',
      'UTF-16LE',
      'latin1',
      'windows-1251',
      'windows-1252',
      'IBM437',
      'KOI8-R',
      'Shift_JIS',
      'EUC-JP',
      'EUC-KR',
      'GBK',
      'GB18030',
      'Big5',
      'utf8',
    ].flatMap((name) => [
      ...['', 'é', 'ж', '€', '日本', '😀', '?\\~', '\ufeffa', '\ufffd'].map(
        (text) => `textencodebase64(${literal(text)}, "${name}")`,
      ),
      ...['', 'YQ==', 'YQA=', '//5hAA==', '/v8AYQ==', '77u/YQ==', 'sKE=', 'gQ==', 'ANg='].map(
        (text) => `textdecodebase64("${text}", "${name}")`,
      ),
    ]),
  ]));

test('Base64, URLs and UUIDs', () =>
  expectAgreement([
    ...times(150, () => `base64decode(${literal(joined(5, ['YQ', 'Y', 'YWJj', '=', '==', '\n', ' ', '-']))})`),
    ...times(80, () => `urldecode(${literal(joined(4, ['%', '%41', '%c3%a9', '%2', '+', 'é', '%25']))})`),
    ...lines`
      uuidv5("urn:uuid:6ba7b810-9dad-11d1-80b4-00c04fd430c8", "a")
      uuidv5("{6ba7b810-9dad-11d1-80b4-00c04fd430c8}", "a")
      uuidv5("6ba7b8109dad11d180b400c04fd430c8", "a")
      uuidv5("00000000-0000-0000-0000-000000000000", "a")
      uuidv5("6ba7b810-9dad-11d1-80b4", "a")
      uuidv5("DNS", "a")`,
  ]));

test('base64gzip gives the very same bytes', () => {
  const words = times(400, () => joined(9, [...'etaoinshrdlu-_/é']));
  const noise = (length: number, range: number) => times(length, () => String.fromCharCode(32 + below(range))).join('');
  // Sizes around the window and the buffer, with several blocks, and with codes that have to be shortened.
  const skewed = Array.from({ length: 22 }, (_, rank) => String.fromCharCode(65 + rank).repeat(1.6 ** rank)).join('');
  const texts = [
    ...times(40, () => joined(300, words)),
    ...[1, 3, 4, 5, 258, 259, 263, 70_000].map((length) => 'a'.repeat(length)),
    ...[10, 40, 100, 300, 16_384, 40_000].flatMap((length) => [
      noise(length, 95),
      noise(length, 3),
      noise(length, 600),
    ]),
    ...[32_768, 65_300, 65_536, 65_537, 200_000].map((length) =>
      times(length / 3, () => pick(words))
        .join(' ')
        .slice(0, length),
    ),
    noise(32_700, 95).repeat(5),
    times(20_000, () => skewed[below(skewed.length)]).join(''),
  ];
  const project = scratchProject(Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text])));
  return expectAgreement(
    texts.map((_, index) => `md5(base64gzip(file("${index}.txt")))`),
    project,
  );
});
