const ON_MAC = navigator.userAgent.includes('Macintosh');

/** The event in the form of a command's `keys`, if it is a shortcut at all. */
export function keysOf(event: KeyboardEvent): string | undefined {
  // On macOS, Ctrl with a letter moves the caret or edits the line.
  if (!(ON_MAC ? event.metaKey : event.ctrlKey) || event.altKey) return undefined;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return event.shiftKey ? `Shift+${key}` : key;
}

export function printKeys(keys: string): string {
  return `${ON_MAC ? '⌘' : 'Ctrl'} ${keys.replace('+', ' ')}`;
}
