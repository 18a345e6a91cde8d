// The controls for single values. Each shows an argument's code as a value, and gives new code back.
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { quote } from '../../shared/address/instance.ts';
import { literalText } from '../../shared/hcl/traversals.ts';
import { NUMBER, parse } from './value-source.ts';

export interface ControlProps {
  readonly label: string;
  /** Undefined when nothing is set. */
  readonly source: string | undefined;
  /** Typing is previewed, and written when the field is left; anything else is written at once. */
  readonly onChange: (source: string | undefined, how: 'typing' | 'done') => void;
}

/** Enter leaves the field, which writes it. Shift+Enter starts a new line. */
export function leaveOnEnter(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.blur();
}

export function TextControl({ label, source, onChange }: ControlProps): ReactNode {
  return (
    <textarea
      className="input"
      rows={1}
      aria-label={label}
      spellCheck={false}
      value={source === undefined ? '' : (literalText(parse(source)) ?? '')}
      onChange={({ target: { value } }) => onChange(value === '' ? undefined : quote(value), 'typing')}
      onKeyDown={leaveOnEnter}
    />
  );
}

export function NumberControl({ label, source, onChange }: ControlProps): ReactNode {
  // Text on the way to a number, such as "-" or "1.", is not code yet.
  const [unfinished, setUnfinished] = useState<string>();
  return (
    <>
      <input
        className="input"
        inputMode="decimal"
        aria-label={label}
        aria-invalid={unfinished !== undefined}
        value={unfinished ?? (source === 'null' ? '' : (source ?? ''))}
        onKeyDown={leaveOnEnter}
        onChange={({ target }) => {
          const value = target.value.trim();
          const isFinished = value === '' || NUMBER.test(value);
          setUnfinished(isFinished ? undefined : value);
          if (isFinished) onChange(value === '' ? undefined : value, 'typing');
        }}
      />
      {unfinished !== undefined && <p className="form-problem">Not a number, so it is not saved.</p>}
    </>
  );
}

export function BoolControl({ label, source, onChange }: ControlProps): ReactNode {
  return (
    <select
      className="input"
      aria-label={label}
      value={source ?? ''}
      onChange={({ target: { value } }) => onChange(value === '' ? undefined : value, 'done')}
    >
      <option value="">not set</option>
      <option>true</option>
      <option>false</option>
    </select>
  );
}
