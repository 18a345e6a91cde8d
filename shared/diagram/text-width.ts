// Estimates of text in Inter, for places where there is no browser to measure it. They err on the wide side.

function emsOf(character: string): number {
  if (/[ijl.,:;'|!· ]/.test(character)) return 0.28;
  if (/[frtI/()[\]1]/.test(character)) return 0.39;
  if (/[mwMW@%]/.test(character)) return 0.9;
  if (/[_"-]/.test(character)) return 0.47;
  if (/[A-Z0-9×]/.test(character)) return 0.66;
  return (character.codePointAt(0) ?? 0) >= 0x2e80 ? 1.05 : 0.58;
}

const BOLD_FACTOR = 1.04;

export function textWidth(text: string, size: number, weight?: 'bold'): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * size * (weight ? BOLD_FACTOR : 1);
}

const NAME_TAIL = 7;

/** Long names mostly differ at the end, as in `baseline_eu-west-1`, so the cut is made before that. */
export function fitName(name: string, width: number, size: number): string {
  if (textWidth(name, size, 'bold') <= width) return name;
  const characters = Array.from(name);
  const tail = characters.splice(-NAME_TAIL).join('');
  return fitText(`${characters.join('')}…`, width - textWidth(tail, size, 'bold'), size, 'bold') + tail;
}

/** Cuts text to a width, with an ellipsis. */
export function fitText(text: string, width: number, size: number, weight?: 'bold'): string {
  if (textWidth(text, size, weight) <= width) return text;
  let fitting = '';
  for (const character of text) {
    if (textWidth(`${fitting}${character}…`, size, weight) > width) break;
    fitting += character;
  }
  return `${fitting}…`;
}
