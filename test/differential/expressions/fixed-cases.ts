// Cases that once differed from OpenTofu, and corners that the generator seldom reaches.
// The quick tests hold Groundplan to these answers, and the real tests hold OpenTofu to Groundplan's.

const UNKNOWN = '(known after apply)';
const SECRET = '(sensitive value)';

export const FIXED_CASES: readonly (readonly [expression: string, printed: string])[] = [
  ['pow(2, 1.5)', '2.82842712474619'],
  ['pow(7, 1.5)', '18.520259177452136'],
  ['var.unknown_object["missing"]', UNKNOWN],
  ['var.unknown_objects[*][0]', UNKNOWN],
  ['var.unknown_object.missing', 'error'],
  ['true ? null : concat(tolist([]), tolist([[1]]))', 'tolist(null) /* of tuple */'],
  ['textencodebase64("", "UTF-16")', '"/v8="'],
  ['toset([0, -0])', 'toset([ -0, 0, ])'],
  ['var.unknown_bool ? 0 : -0', '-0'],

  ['false && null.x', 'false'],
  ['null.x && false', 'false'],
  ['true && null', 'false'],
  ['false || null', 'error'],
  ['false && "x"', 'error'],
  ['var.unknown_bool && null.x', UNKNOWN],
  ['var.unknown_bool || true', 'true'],
  ['false && sensitive(true)', SECRET],

  ['true ? 1 : "a"', '"1"'],
  ['true ? 1 : sensitive(2)', SECRET],
  ['true ? 1 : [][0]', '1'],
  ['true ? [1] : []', 'tolist([ 1, ])'],
  ['true ? { a = 1 } : { b = "x" }', 'tomap({ "a" = "1" })'],
  ['true ? [1] : { a = 1 }', 'error'],
  ['(var.unknown_bool ? 1 : 2) < 3', 'true'],
  ['(var.unknown_bool ? 1 : 2) == 3', 'false'],
  ['var.unknown_bool ? 1 : 1', '1'],
  ['length(var.unknown_bool ? tolist(["a"]) : tolist(["b"]))', '1'],

  ['"id-${var.unknown_string}" == "other"', 'false'],
  ['"id${var.unknown_string}" == "ix"', UNKNOWN],
  ['"a${var.unknown_string}" != null', 'true'],
  ['"${[1]}"', '[ 1, ]'],
  ['"a${[1]}"', 'error'],
  ['"%{ for k, v in { b = 1, a = 2 } ~} ${k}=${v};%{ endfor }"', '"a=2;b=1;"'],

  ['{ for v in ["a", "b", "a"] : v => 1... }', '{ "a" = [ 1, 1, ] "b" = [ 1, ] }'],
  ['{ for v in ["a", "a"] : v => 1 }', 'error'],
  ['[for v in [] : v if "x"]', 'error'],
  ['[for v in [1] : v if var.unknown_bool]', UNKNOWN],
  ['[for k, v in toset([10, 9]) : k]', '[ 9, 10, ]'],
  ['[for v in toset([[10], [9]]) : v[0]]', '[ 10, 9, ]'],
  ['null[*]', '[]'],
  ['var.null_list[*]', 'error'],
  ['var.objects.*.a[0]', '"x"'],
  ['var.objects[*].a[0]', 'error'],

  ['try([var.unknown_string], 1)', UNKNOWN],
  ['try(var.secrets.missing, 1)', '1'],
  ['can(sensitive(1))', 'true'],
  ['max([1, 3]...)', '3'],
  ['{ __proto__ = 1 }["__proto__"]', '1'],
  ['{ a = 1 }[sensitive("a")]', '1'],
  ['tomap({ a = 1 })[sensitive("a")]', SECRET],
  ['upper(var.passing)', '(ephemeral value)'],

  ['length("a") / length("abc")', '0.33333333333333333334'],
  ['1 / 3 * 3 == 1', 'true'],
  ['-7 % 3', '-1'],
  ['0 * -1', '-0'],
  ['1 / 0', '+Inf'],
  ['0 / 0', 'error'],
];
