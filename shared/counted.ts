/** "1 change", "2,000 changes". `toLocaleString` would cost the command line the start of ICU. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}
