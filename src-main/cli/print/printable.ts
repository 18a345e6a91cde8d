/** Shows control characters as their symbols, so that text from files and providers cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/(?![\t\n])\p{Cc}/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\uFFFD';
  });
}
