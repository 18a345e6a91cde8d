import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { create } from 'zustand';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Reply } from '../../shared/api/index.ts';
import { isUnderWay } from '../../shared/api/runs.ts';
import { call } from '../api/client.ts';
import { Awaiting } from '../controls/awaiting.tsx';
import { DiagnosticList } from '../controls/diagnostic-list.tsx';
import { flushTyping } from '../documents/store.ts';
import { usePlan } from '../plan/store.ts';
import { useProject } from '../project/store.ts';
import './console.css';

const MOST_EXCHANGES = 200;

type Exchange = Reply<'evaluateExpression'> & { readonly asked: string };

const useConsole = create<{ readonly exchanges: readonly Exchange[]; readonly waiting: number }>(() => ({
  exchanges: [],
  waiting: 0,
}));

/** An answer from the preview of older text, or of another workspace, would pass for a current one. */
function untilPreviewed(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { view, run } = usePlan.getState();
      const isCurrent = view?.status !== 'planning' && view?.revision === useProject.getState().view?.revision;
      if (!isCurrent || isUnderWay(run)) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = usePlan.subscribe(check);
    check();
  });
}

async function evaluate(asked: string): Promise<void> {
  useConsole.setState(({ waiting }) => ({ waiting: waiting + 1 }));
  await flushTyping();
  await untilPreviewed();
  const answer = await call('evaluateExpression', { text: asked }).catch((thrown: unknown) => ({
    diagnostics: diagnosticsOf(thrown),
  }));
  useConsole.setState(({ exchanges, waiting }) => ({
    waiting: waiting - 1,
    exchanges: [...exchanges, { ...answer, asked }].slice(-MOST_EXCHANGES),
  }));
}

export function ConsolePane(): ReactNode {
  const { exchanges, waiting } = useConsole();
  const [text, setText] = useState('');
  const stepsBack = useRef(0);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.scrollIntoView({ block: 'nearest' });
  }, [exchanges]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && text.trim() !== '') {
      void evaluate(text);
      stepsBack.current = 0;
    } else if (event.key === 'ArrowUp') stepsBack.current = Math.min(exchanges.length, stepsBack.current + 1);
    else if (event.key === 'ArrowDown') stepsBack.current = Math.max(0, stepsBack.current - 1);
    else return;
    event.preventDefault();
    setText(exchanges[exchanges.length - stepsBack.current]?.asked ?? '');
  }

  return (
    <div className="console padded">
      <div role="log" aria-label="Answers">
        {exchanges.map(({ asked, text: answer, diagnostics }, index) => (
          <div key={index}>
            <pre className="muted">› {asked}</pre>
            <pre>{answer}</pre>
            <DiagnosticList diagnostics={diagnostics} />
          </div>
        ))}
      </div>
      {waiting > 0 && <Awaiting>Waiting for the preview…</Awaiting>}
      <input
        ref={input}
        className="input mono"
        aria-label="Expression"
        placeholder="An expression, evaluated as the preview sees the project"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
