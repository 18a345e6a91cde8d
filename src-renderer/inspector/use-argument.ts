// One argument while it is edited: typing is previewed, and written when the field is left.
import { useEffect, useRef, useState } from 'react';
import type { Field } from '../../shared/api/assist.ts';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { BlockPath } from '../../shared/api/edit.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { call } from '../api/client.ts';
import { inTurn } from '../documents/store.ts';
import type { ControlProps } from './controls.tsx';

interface Edited {
  readonly source: string | undefined;
  /** Once it is written: the form that was on screen then. Any newer form shows the truth. */
  readonly writtenOver?: Field;
}

interface Argument {
  readonly source: string | undefined;
  readonly refused: readonly Diagnostic[];
  readonly change: ControlProps['onChange'];
  readonly finish: () => void;
  /** Lets the form show the file again, as after an undo. */
  readonly release: () => void;
}

export function useArgument(id: string, path: BlockPath, field: Field): Argument {
  const [edited, setEdited] = useState<Edited>();
  const [refused, setRefused] = useState<readonly Diagnostic[]>([]);
  const unwritten = useRef<Edited>(undefined);
  const latest = useRef({ field, finish });

  function send(edit: Edited, isLast: boolean): void {
    void inTurn(async () => {
      // Later typing has replaced it. An emptied field keeps its line until it is left, and so its place and comment.
      if (!isLast && (unwritten.current !== edit || edit.source === undefined)) return;
      try {
        await call('setArgument', { id, path, name: field.name, expression: edit.source, typing: true });
        if (isLast) await call('settle', {});
        if (isLast)
          setEdited((current) => (current === edit ? { ...edit, writtenOver: latest.current.field } : current));
        setRefused([]);
      } catch (thrown) {
        setRefused(diagnosticsOf(thrown));
      }
    });
  }

  function finish(): void {
    if (unwritten.current) send(unwritten.current, true);
    unwritten.current = undefined;
  }

  useEffect(() => {
    latest.current = { field, finish };
  });
  // Selecting another node removes the field without a blur.
  useEffect(() => () => latest.current.finish(), []);

  const isOutdated = edited?.writtenOver !== undefined && edited.writtenOver !== field;
  return {
    source: edited && !isOutdated ? edited.source : field.source,
    refused,
    finish,
    change(source, how) {
      const edit = { source };
      unwritten.current = edit;
      setEdited(edit);
      if (how === 'done') finish();
      else send(edit, false);
    },
    release() {
      unwritten.current = undefined;
      setEdited(undefined);
    },
  };
}
