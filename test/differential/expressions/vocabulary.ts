// What generated expressions are made of: awkward constants by sort, variables, and every function's signature.

const words = (text: string) => text.trim().split(/\s+/);
const quoted = (...texts: string[]) => texts.map((text) => `"${text}"`);

/** Variables without a default are unknown in `console`. */
export const VARIABLES: Record<string, { type: string; default?: string; flag?: 'sensitive' | 'ephemeral' }> = {
  unknown_any: { type: 'any' },
  unknown_string: { type: 'string' },
  unknown_number: { type: 'number' },
  unknown_bool: { type: 'bool' },
  unknown_list: { type: 'list(string)' },
  unknown_set: { type: 'set(number)' },
  unknown_map: { type: 'map(string)' },
  unknown_tuple: { type: 'tuple([string, number])' },
  unknown_object: { type: 'object({ a = string, b = list(number) })' },
  unknown_objects: { type: 'list(object({ a = string }))' },
  null_list: { type: 'list(string)', default: 'null' },
  null_set: { type: 'set(number)', default: 'null' },
  null_map: { type: 'map(string)', default: 'null' },
  null_tuple: { type: 'tuple([string])', default: 'null' },
  null_object: { type: 'object({ a = string })', default: 'null' },
  empty_list: { type: 'list(number)', default: '[]' },
  empty_set: { type: 'set(string)', default: '[]' },
  empty_map: { type: 'map(list(string))', default: '{}' },
  objects: { type: 'list(object({ a = string, b = optional(number) }))', default: '[{ a = "x" }, { a = "y", b = 2 }]' },
  secret: { type: 'string', default: '"hunter2"', flag: 'sensitive' },
  secrets: { type: 'map(string)', default: '{ a = "p", b = "q" }', flag: 'sensitive' },
  passing: { type: 'string', default: '"token"', flag: 'ephemeral' },
};

export const FILES = {
  'files/plain.txt': 'héllo\r\nworld\n',
  'files/empty.txt': '',
  'files/deep/data.json': '{"a": [1, 2]}',
  'files/greeting.tftpl': 'Hello ${a}!%{ if can(b) } ${b}%{ endif }',
  'files/whole.tftpl': '${a}',
  'files/binary': new Uint8Array([0xff, 0xfe, 0, 1]),
};

/** Constants of each sort. A sort that begins with a capital is a kind of string. */
export const CONSTANTS: Record<string, readonly string[]> = {
  bool: words('true false true false var.unknown_bool tobool(null) "true" "0"'),
  small: words('0 0 1 1 2 2 3 4 8 -1 -2 1.5 "2" length("ab") var.unknown_number'),
  number: words(`0 1 2 3 7 10 -1 -0 0.1 0.5 -2.5 1.10 255 1e3 1e-7 1e21 1e100 4294967296 9007199254740993
    9223372036854775807 9223372036854775808 18446744073709551616 0.30000000000000004 123456789.123456789 (1/3) (1/0)
    (-1/0) length("abc") pow(2,0.5) "12" "1e2" var.unknown_number tonumber(null)`),
  string: [
    ...quoted(
      '',
      'a',
      'a',
      'b',
      'ab',
      'A b',
      'hello world',
      ' pad\\t',
      'a,b,,c',
      '1',
      '01',
      '-1.5',
      'true',
      'null',
      'Inf',
    ),
    ...quoted('é', 'e\\u0301', '\\u0301', 'ß', 'İ', 'ǆ', '日本', '👩‍👩‍👧', '🇩🇪', '\\uff5e', '\\u00a0', '\\u0001', '<&>'),
    ...quoted(
      'two\\nlines\\n',
      'cr\\r\\n',
      'q\\"\\\\',
      '$${x}',
      '%',
      '__proto__',
      'a/b/../c.txt',
      'id-${var.unknown_string}',
    ),
    ...words('var.unknown_string var.unknown_string tostring(null) var.secret var.passing'),
  ],
  sequence: words(`var.unknown_list var.unknown_set var.unknown_tuple var.unknown_objects var.null_list var.null_set
    var.null_tuple var.empty_list var.empty_set var.objects [] range(3)`),
  mapping: words('var.unknown_map var.unknown_object var.null_map var.null_object var.empty_map var.secrets {}'),
  any: words('null null var.unknown_any'),
  Key: quoted('a', 'a', 'b', 'b', 'c', '0', '', '__proto__', 'é'),
  Format: quoted(
    ...words('%s %d %v %#v %q %t %f %e %g %x %b %o %5s| %-5s| %.2s %05d %+d %8.3f %.0f %% %[2]v%[1]v %v-%v id-%s %z %'),
    '%s and %s',
    'plain',
  ),
  Pattern: quoted(...words('a ^.$ (a)(b)? (?P<x>.)(?P<y>b)? [[:alpha:]]+ \\\\d* \\\\b (?i)A ( .*? \\\\pL a|'), ''),
  Search: quoted('a', '', ' ', '/', '/a/', '/(.)/', '/(?P<x>l+)/', '/x*/', '/(/'),
  Replacement: quoted('', 'x', '$1', '$1x', '$${1}x', '$x', '$$', '$0$0'),
  Prefix: quoted(
    ...words('10.0.0.0/16 10.1.2.3/24 0.0.0.0/0 192.168.0.1/32 010.0.0.0/8 fd00::/56 ::/0 10.0.0.1 10.0.0.0/33'),
  ),
  Time: quoted(
    ...words(
      '2024-02-29T23:59:59Z 2001-01-01T00:00:00+05:30 0001-01-01T12:00:00.5Z 9999-12-31T23:59:59-00:00 2023-02-29T00:00:00Z 2024-01-01',
    ),
  ),
  Layout: quoted('YYYY-MM-DD', 'EEE, D MMM YY', "h:mm:ss 'o''clock' AA", 'EEEE MMMM H aa', 'Z ZZZ ZZZZ ZZZZZ', 'Q'),
  Duration: quoted(...words('1h -90m 1.5s 1h30m10s 0 999ms 8760h 1d 1')),
  Base64: quoted(...words('YQ== w6k= YQ /w== YQBiAA== H4sIAAAAAAAA/0oEBAAA//9DvrfoAQAAAA=='), '', 'YW\\nJj'),
  Charset: quoted(...words('UTF-8 UTF-16LE UTF-16 ISO-8859-1 windows-1252 nothing')),
  Json: quoted(
    '1',
    '1.50',
    '1e400',
    'null',
    '[]',
    '[1, \\"a\\", null]',
    '{\\"a\\": {\\"b\\": true}}',
    '{\\"a\\":1,\\"a\\":2}',
    '{',
    '1 2',
    '\\"\\\\ud800\\"',
  ),
  Yaml: quoted(
    'a: 1',
    '- yes\\n- 0x1f\\n- ~',
    'a: &x [1]\\nb: *x',
    '2001-01-01',
    "'1'",
    'a: |\\n  b\\n',
    '.inf',
    '{a',
    '',
    'a: 1\\n---\\nb: 2',
  ),
  Csv: quoted('a,b\\n1,2\\n', 'a\\n', 'a,a\\n1,2', 'a,b\\n1', 'a\\r\\n\\"x\\"\\"y\\"', ''),
  Path: quoted(...Object.keys(FILES), 'files', 'missing', './files/../files/plain.txt', '', 'a//b/'),
  Glob: quoted(...words('*.tf files/** **/*.txt files/* */*.{txt,tftpl} files/?????.txt [a-f]*/* [')),
  Namespace: quoted(...words('dns url oid x500 6ba7b810-9dad-11d1-80b4-00c04fd430c8 other')),
  Digits: quoted(...words('0 ff -101 Z z +7 1.5 1_0 123456789012345678901234567890'), ''),
  Base: words('2 10 16 36 62 1 63 2.5'),
};

function each(names: string, signature: string): string[] {
  return words(names).map((name) => `${name} ${signature}`);
}

/** `name result parameters…`; a parameter that ends in `*` repeats. */
export const SIGNATURES = [
  ...each('abs ceil floor signum', 'number number'),
  ...each('log pow', 'number number small'),
  ...each('max min', 'number number number*'),
  ...each('alltrue anytrue', 'bool bools'),
  ...each('base64encode base64gzip base64sha256 base64sha512 md5 sha1 sha256 sha512', 'string string'),
  ...each('chomp lower upper title strrev trimspace urlencode urldecode', 'string string'),
  ...each('trim trimprefix trimsuffix', 'string string string'),
  ...each('startswith endswith strcontains', 'bool string string'),
  ...each('base64decode base64gunzip', 'string Base64'),
  ...each('abspath basename dirname pathexpand file filebase64 filebase64sha256 filebase64sha512', 'string Path'),
  ...each('filemd5 filesha1 filesha256 filesha512', 'string Path'),
  ...each('compact sort', 'sequence strings'),
  ...each('distinct flatten reverse tolist toset', 'sequence sequence'),
  ...each('coalescelist concat setintersection setunion setproduct', 'sequence sequence sequence*'),
  ...each('keys values', 'sequence mapping'),
  ...each('jsonencode yamlencode', 'string any'),
  ...each('sensitive nonsensitive ephemeralasnull', 'any any'),
  ...each('can issensitive', 'bool any'),
  ...each('try coalesce', 'any any any*'),
  ...each('list map', 'any any*'),
  ...each('regex regexall', 'any Pattern string'),
  ...`chunklist sequence sequence small, cidrcontains bool Prefix Prefix, cidrhost string Prefix small,
    cidrnetmask string Prefix, cidrsubnet string Prefix small small, cidrsubnets sequence Prefix small*,
    contains bool sequence any, contains bool strings string, csvdecode sequence Csv, element any sequence small,
    fileexists bool Path, fileset sequence Path Glob, format string Format any*, format string Format number,
    format string Format string, formatdate string Layout Time, formatlist sequence Format any sequence*,
    indent string small string, index number sequence any, index number strings string,
    join string string strings strings*, jsondecode any Json, length number any, length number sequence,
    lookup any mapping Key, lookup any mapping Key any, matchkeys sequence sequence strings strings,
    merge mapping mapping*, one any sequence, parseint number Digits Base, range sequence small small*,
    replace string string Search Replacement, rsadecrypt string Base64 string, setsubtract sequence sequence sequence,
    slice sequence sequence small small, split sequence string string, substr string string small small,
    sum number numbers, templatefile any Path mapping, templatestring any string mapping,
    textdecodebase64 string Base64 Charset, textencodebase64 string string Charset, timeadd string Time Duration,
    timecmp number Time Time, tobool bool any, tomap mapping mapping, tonumber number any, tonumber number string,
    tostring string any, transpose mapping lists, uuidv5 string Namespace string, yamldecode any Yaml,
    zipmap mapping strings sequence`.split(','),
].map((line) => {
  const [name, result, ...parameters] = words(line);
  return { name: name!, result: result!, parameters };
});

/** Their results differ from call to call. */
export const UNREPEATABLE = ['bcrypt', 'plantimestamp', 'timestamp', 'uuid'];
